/*
 * Repairs: marks that make QuickJS behave as V8 does, or keep a program from breaking the library.
 * For example, QuickJS misparses `new new A().b()`, so it is given `new (new A()).b()`. Each
 * function acts on the node that the walk has just entered.
 */
#include "instrument/outline_walk.h"

/* Both parsers read `get`, a line break and a name in a class as a field and a method. */
static void join_accessor(struct walk *walk, TSNode method)
{
    const TSNode name = syntax_field(method, "name");
    const struct span word = walk->last_field_name;
    const char *text = walk->text + word.start;
    if (syntax_kind(name) != NODE_PROPERTY ||
        ts_node_start_byte(name) != ts_node_start_byte(method) ||
        !str_listed("get set", text, word.end - word.start) || word.end != walk->token_end)
        return;
    walk_mark(walk, word.end, MARK_RENAME, walk_add_site(walk, name));
    walk_close(walk, ts_node_end_byte(name), MARK_RENAME, 0);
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
            walk_mark(walk, wanted.start, MARK_RENAME,
                      walk_add_site(walk, syntax_field(last->node, "label")));
            walk_close(walk, wanted.end, MARK_RENAME, 0);
        }
        return;
    }
}

static bool is_access(enum node_kind kind)
{
    return kind == NODE_MEMBER || kind == NODE_SUBSCRIPT;
}

/* Probes a change to a member, as it may be to a built-in that the library needs unchanged. */
static void watch_change(struct walk *walk, struct level *level)
{
    const TSNode target = syntax_operand(level->node);
    const TSNode object = syntax_field(target, "object");
    if (!is_access(syntax_kind(target)) || syntax_kind(object) == NODE_KEYWORD ||
        syntax_may_be_optional_chain(target, walk->text))
        return;
    const uint32_t site = walk_add_site(walk, level->node);
    walk->outline->sites.items[site].names_prototype =
        span_contains(walk->text, span_of(object), "proto");
    level->change = site + 1;
    walk_surround(walk, MARK_CHANGE, site);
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
        walk_surround(walk, change->kind == NODE_ASSIGNMENT ? MARK_ASSIGNED : MARK_DELETED,
                      change->change - 1);
    else if (!is_written && str_equal(field, "index"))
        walk_surround(walk, MARK_KEY, level->loop);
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

/* Whether a template has no tag, and has a `${` after an offset. */
static bool substitutes_after(const struct walk *walk, size_t levels_up, uint32_t offset)
{
    const TSNode template = walk_ancestor(walk, levels_up)->node;
    const TSNode parent = walk_ancestor(walk, levels_up + 1)->node;
    return !ts_node_eq(syntax_field(parent, "arguments"), template) &&
           memmem(walk->text + offset, ts_node_end_byte(template) - offset, "${", strlen("${"));
}

/* QuickJS converts the values only at the end, so `${list} ${list.pop()}` would lose an item. */
static void convert_in_turn(struct walk *walk, TSNode value)
{
    if (substitutes_after(walk, 2, ts_node_end_byte(value)))
        walk_surround(walk, MARK_SUBSTITUTED, 0);
}

/* QuickJS joins a template with String.prototype.concat, which the program may have replaced. */
void repairs_tag_template(struct walk *walk)
{
    const uint32_t start = ts_node_start_byte(vec_last(&walk->path)->node);
    if (substitutes_after(walk, 0, start))
        walk_mark(walk, start, MARK_TEMPLATE_TAG, 0);
}

/* The right side of `'name' in object`. */
static bool is_searched(const struct walk *walk, const char *field)
{
    const struct level *parent = walk_ancestor(walk, 1);
    return parent->kind == NODE_OTHER && str_equal(field, "right") &&
           syntax_reads(syntax_field(parent->node, "operator"), walk->text, "in") &&
           walk->text[ts_node_start_byte(parent->node)] != '#';
}

/* The argument of `Promise.all(x)` and the like, whose value V8 shows if it is not iterable. */
static bool is_given_as_iterable(const struct walk *walk, const struct level *level)
{
    const struct level *list = walk_ancestor(walk, 1);
    return list->kind == NODE_ARGUMENTS && level->kind != NODE_SPREAD &&
           syntax_is_listed(syntax_operand(walk_ancestor(walk, 2)->node), walk->text,
                            "Promise.all Promise.allSettled Promise.any Promise.race Map Set "
                            "WeakMap WeakSet Object.fromEntries AggregateError") &&
           ts_node_eq(syntax_operand(list->node), level->node);
}

static bool is_module(const struct walk *walk)
{
    return walk->outline->functions.items[0].is_async;
}

/*
 * In sloppy mode, a function in a block is also copied to a variable outside it. QuickJS puts a
 * second function there instead, which lacks whatever the block gives to the first.
 */
static void surround_for_functions(struct walk *walk, TSNode list)
{
    syntax_each (at, list) {
        at.skips_children = !ts_node_eq(at.node, list);
        if (syntax_kind(at.node) == NODE_FUNCTION_DECLARATION)
            walk_probe(walk, MARK_BLOCK_FUNCTION, syntax_field(at.node, "name"));
    }
}

static bool is_body_of_function(const struct level *owner)
{
    return syntax_is_function(owner->kind) || owner->kind == NODE_STATIC_BLOCK;
}

void repairs_open_block(struct walk *walk)
{
    const struct level *level = vec_last(&walk->path);
    if (is_module(walk))
        return;
    if (level->kind == NODE_BLOCK && !is_body_of_function(walk_ancestor(walk, 1)))
        surround_for_functions(walk, level->node);
    if (level->kind != NODE_OTHER || !syntax_is(level->node, "switch_statement"))
        return;
    const TSNode cases = syntax_field(level->node, "body");
    for (TSNode each = syntax_operand(cases); !ts_node_is_null(each);
         each = ts_node_next_named_sibling(each))
        surround_for_functions(walk, each);
}

static void copy_function_out(struct walk *walk, TSNode declaration)
{
    const enum node_kind list = walk_ancestor(walk, 1)->kind;
    const bool is_in_block = list == NODE_BLOCK && !is_body_of_function(walk_ancestor(walk, 2));
    if (!is_module(walk) && (is_in_block || list == NODE_CASE))
        walk_probe(walk, MARK_COPIED_OUT, syntax_field(declaration, "name"));
}

/*
 * QuickJS cannot compile `for (x of yield y)`. So the head is closed off as a loop that never runs,
 * and is written again after the yield:
 *
 *     if(0)for(x of[]);const v=yield y;for(x of v)
 */
void repairs_open_loop(struct walk *walk, TSNode loop)
{
    struct level *level = vec_last(&walk->path);
    const struct span right = span_of(syntax_field(loop, "right"));
    if (!walk->outline->functions.items[level->function].is_generator ||
        !syntax_reads(syntax_field(loop, "operator"), walk->text, "of") ||
        !span_contains(walk->text, right, "yield"))
        return;
    level->yielding_head = walk_add_site(walk, level->node) + 1;
    vec_last(&walk->outline->sites)->end = right.start;
    walk_surround(walk, MARK_YIELDING_LOOP, 0);
}

void repairs_begin(struct walk *walk, const char *field)
{
    const uint32_t head = walk_ancestor(walk, 1)->yielding_head;
    if (head && str_equal(field, "right"))
        walk_surround(walk, MARK_YIELDING_HEAD, head - 1);
    /* QuickJS gives the last brackets of `new new A().b()` to a call, not to the first `new`. */
    if (vec_last(&walk->path)->kind == NODE_NEW && walk_is_in_constructor(walk))
        walk_surround(walk, MARK_BRACKET, 0);
}

void repairs_separate(struct walk *walk)
{
    const uint32_t start = ts_node_start_byte(vec_last(&walk->path)->node);
    if (strchr("([`+-/*", walk->text[start]))
        walk_mark(walk, start, MARK_SEMICOLON, 0);
}

void repairs_enter(struct walk *walk, const char *field)
{
    struct level *level = vec_last(&walk->path);
    if ((level->kind == NODE_FIELD || level->kind == NODE_METHOD) &&
        walk_ancestor(walk, 2)->kind == NODE_CLASS)
        repairs_separate(walk);
    if (walk_ancestor(walk, 1)->kind == NODE_SUBSTITUTION)
        convert_in_turn(walk, level->node);
    else if (is_searched(walk, field))
        walk_surround(walk, MARK_SEARCHED, 0);
    else if (is_given_as_iterable(walk, level))
        walk_surround(walk, MARK_ITERABLE, 0);
    else if (is_access(walk_ancestor(walk, 1)->kind))
        enter_part_of_access(walk, level, field);
    else if (is_evaluated(walk, level))
        walk_probe(walk, MARK_EVALUATED, level->node);

    if (level->kind == NODE_ASSIGNMENT ||
        (level->kind == NODE_OTHER && syntax_has_token(level->node, "delete")))
        watch_change(walk, level);
    else if (level->kind == NODE_METHOD)
        join_accessor(walk, level->node);
    else if (level->kind == NODE_FIELD)
        walk->last_field_name = span_of(syntax_field(level->node, "property"));
    else if (level->kind == NODE_FUNCTION_DECLARATION)
        copy_function_out(walk, level->node);
    else if (level->kind == NODE_JUMP)
        redirect_continue(walk, level->node);
}
