#include "source/outline_repairs.h"

#include "source/makers.h"

#include <string.h>

/* Both parsers read `get`, a line break and a name in a class as a field and a method. */
static void join_accessor(struct walk *walk, TSNode method)
{
    const TSNode name = syntax_field(method, "name");
    const struct span word = walk->last_word;
    const char *text = walk->text + word.start;
    if (syntax_kind(name) != NODE_PROPERTY ||
        ts_node_start_byte(name) != ts_node_start_byte(method) ||
        !str_listed("get set", text, word.end - word.start) || word.end != walk->token_end)
        return;
    walk_mark(walk, word.end, MARK_RENAME_OPEN, walk_add_site(walk, name, false));
    walk_mark(walk, ts_node_end_byte(name), MARK_RENAME_CLOSE, 0);
}

/* Of several labels on one loop, QuickJS can `continue` only the last. */
static void redirect_continue(struct walk *walk, TSNode jump)
{
    const struct span wanted = span_of(syntax_field(jump, "label"));
    for (size_t i = walk->path.count - 1; wanted.end && i-- > 0;) {
        const struct level *labelled = &walk->path.items[i];
        if (labelled->kind != NODE_LABELLED ||
            !spans_spelt_alike(walk->text, wanted, span_of(syntax_field(labelled->node, "label"))))
            continue;
        const struct level *last = labelled;
        while (last[1].kind == NODE_LABELLED)
            last++;
        if (last != labelled) {
            walk_mark(walk, wanted.start, MARK_RENAME_OPEN,
                      walk_add_site(walk, syntax_field(last->node, "label"), false));
            walk_mark(walk, wanted.end, MARK_RENAME_CLOSE, 0);
        }
        return;
    }
}

static bool is_access(enum node_kind kind)
{
    return kind == NODE_MEMBER || kind == NODE_SUBSCRIPT;
}

/* Any such change may be to a built-in, which the library must go on seeing as it was. */
static void watch_change(struct walk *walk, struct level *level)
{
    const TSNode target = syntax_operand(level->node);
    const TSNode object = syntax_field(target, "object");
    if (!is_access(syntax_kind(target)) || syntax_kind(object) == NODE_KEYWORD ||
        makers_may_be_optional(target, walk->text))
        return;
    const uint32_t site = walk_add_site(walk, level->node, false);
    const struct span span = span_of(object);
    walk->outline->sites.items[site].names_prototype =
        memmem(walk->text + span.start, span.end - span.start, "proto", strlen("proto"));
    level->change = site + 1;
    walk_surround(walk, MARK_CHANGE_OPEN, MARK_REPAIR_CLOSE, site);
}

/* Whether the parent of the node is the target of a change that is watched. */
static bool is_in_target(const struct walk *walk)
{
    const struct level *change = walk_ancestor(walk, 2);
    return change->change && ts_node_eq(syntax_operand(change->node), walk_ancestor(walk, 1)->node);
}

static void enter_part_of_access(struct walk *walk, const struct level *level, const char *field)
{
    const struct level *change = walk_ancestor(walk, 2);
    const bool is_written = is_in_target(walk);
    if (is_written && str_equal(field, "object"))
        walk_surround(walk,
                      change->kind == NODE_ASSIGNMENT ? MARK_ASSIGNED_OPEN : MARK_DELETED_OPEN,
                      MARK_REPAIR_CLOSE, change->change - 1);
    else if (!is_written && str_equal(field, "index"))
        walk_surround(walk, MARK_KEY_OPEN, MARK_OPERAND_CLOSE, level->loop);
}

/* `eval(text)`, `(0, eval)(text)` or `window.eval(text)`. */
static bool is_evaluated(const struct walk *walk, const struct level *level)
{
    const struct level *list = walk_ancestor(walk, 1);
    if (list->kind != NODE_ARGUMENTS || level->kind == NODE_SPREAD ||
        !ts_node_eq(syntax_operand(list->node), level->node))
        return false;
    const TSNode callee = syntax_field(walk_ancestor(walk, 2)->node, "function");
    return syntax_reads(callee, walk->text, "(0, eval)") ||
           syntax_is_listed(callee, walk->text,
                            "eval (0,eval) globalThis.eval global.eval window.eval self.eval");
}

void repairs_enter(struct walk *walk, const char *field)
{
    struct level *level = vec_last(&walk->path);
    if (is_access(walk_ancestor(walk, 1)->kind))
        enter_part_of_access(walk, level, field);
    else if (is_evaluated(walk, level))
        walk_surround(walk, MARK_EVALUATED_OPEN, MARK_REPAIR_CLOSE,
                      walk_add_site(walk, level->node, false));

    if (level->kind == NODE_ASSIGNMENT ||
        (level->kind == NODE_OTHER && syntax_has_token(level->node, "delete")))
        watch_change(walk, level);
    else if (level->kind == NODE_METHOD)
        join_accessor(walk, level->node);
    else if (level->kind == NODE_FIELD)
        walk->last_word = span_of(syntax_field(level->node, "property"));
    else if (level->kind == NODE_JUMP)
        redirect_continue(walk, level->node);
}
