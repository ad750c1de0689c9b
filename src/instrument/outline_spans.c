/*
 * The part of the walk that only steps need. It adds sites for returns, resumed awaits and `then`
 * calls, and limits what a step highlights: of `if (ok) { send() }`, only `if (ok) {`.
 */
#include "instrument/outline_walk.h"

static const char then_methods[] = "then catch finally";

void spans_end_head_at(struct walk *walk, uint32_t offset, bool even_in_its_line)
{
    const uint32_t statement = vec_last(&walk->path)->statement;
    struct site *outer = statement ? &walk->outline->sites.items[statement - 1] : NULL;
    if (!outer || outer->head_end <= offset)
        return;
    if (even_in_its_line || ts_node_start_point(vec_last(&walk->path)->node).row > walk->token_row)
        outer->head_end = MAX(walk->token_end, outer->offset + 1);
}

void spans_note_dot(struct walk *walk, TSNode dot)
{
    if (syntax_is_listed(syntax_field(walk_ancestor(walk, 1)->node, "property"), walk->text,
                         then_methods))
        spans_end_head_at(walk, ts_node_start_byte(dot), false);
}

void spans_note_then_call(struct walk *walk, TSNode method)
{
    struct level *call = walk_ancestor(walk, 2);
    if (call->kind != NODE_CALL || !syntax_is_listed(method, walk->text, then_methods))
        return;
    const uint32_t site = walk_add_site(walk, call->node);
    walk->outline->sites.items[site].offset = walk->token_end - 1;
    vec_push(&walk->outline->then_calls,
             (struct then_call){ ts_node_start_byte(method),
                                 span_of(syntax_field(call->node, "arguments")).start, site });
    call->statement = site + 1;
}

/* Whether an expression cannot call, pause or read a member. */
static bool is_plain(TSNode result, const char *text)
{
    static const char *const signs[] = { "(", ".", "[", "`", "await", "yield", "new" };
    if (syntax_is_function(syntax_kind(result)))
        return true;
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (span_contains(text, span_of(result), signs[i]))
            return false;
    }
    return true;
}

/* A return inside `try … finally` does not leave the function at once. */
static bool has_finally_ahead(const struct walk *walk)
{
    const uint32_t function = vec_last(&walk->path)->function;
    for (size_t i = walk->path.count; i-- > 0 && walk->path.items[i].function == function;) {
        const struct level *level = &walk->path.items[i];
        if (level->kind == NODE_TRY && !ts_node_is_null(syntax_field(level->node, "finalizer")))
            return true;
    }
    return false;
}

void spans_probe_result(struct walk *walk, TSNode result, TSNode shown)
{
    if (has_finally_ahead(walk))
        return;
    if (ts_node_is_null(result) || is_plain(result, walk->text))
        walk->outline->sites.items[walk->statement].rule = RULE_PLAIN_RETURN;
    else
        walk_probe(walk, MARK_LEAVING, shown);
}

/* Such a constructor throws at its end if it never calls `super`. A probe would move that error. */
static bool is_derived_constructor(const struct walk *walk)
{
    const TSNode class = walk_ancestor(walk, 3)->node;
    const struct span head = { span_of(class).start, span_of(syntax_field(class, "body")).start };
    return syntax_reads(syntax_field(walk_ancestor(walk, 1)->node, "name"), walk->text,
                        "constructor") &&
           head.end > head.start && span_contains(walk->text, head, "extends");
}

void spans_probe_closing_brace(struct walk *walk, const struct level *body)
{
    const bool is_empty = body->sites == walk->outline->sites.count;
    const uint32_t brace = walk->token_end - 1;
    if (!is_empty && is_derived_constructor(walk))
        return;
    values_open_scope(walk, body->node, brace);
    walk_mark(walk, brace, is_empty ? MARK_LAST_STATEMENT : MARK_FUNCTION_END,
              walk_add_site(walk, body->node));
    struct site *site = vec_last(&walk->outline->sites);
    site->rule = is_empty ? RULE_PLAIN_RETURN : RULE_RETURNS;
    if (!is_empty)
        site->offset = brace;
}

void spans_probe_resumption(struct walk *walk, TSNode await)
{
    walk_probe(walk, MARK_RESUMED, await);
    vec_last(&walk->outline->sites)->rule = RULE_RESUMES;
}
