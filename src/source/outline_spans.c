#include "source/outline_spans.h"

#include <string.h>

static const char links[] = "then catch finally";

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
    if (syntax_is_listed(syntax_field(walk_ancestor(walk, 1)->node, "property"), walk->text, links))
        spans_end_head_at(walk, ts_node_start_byte(dot), false);
}

void spans_note_link(struct walk *walk, TSNode method)
{
    struct level *call = walk_ancestor(walk, 2);
    if (call->kind != NODE_CALL || !syntax_is_listed(method, walk->text, links))
        return;
    const uint32_t site = walk_add_site(walk, call->node, false);
    walk->outline->sites.items[site].offset = walk->token_end - 1;
    vec_push(&walk->outline->links,
             (struct link_site){ ts_node_start_byte(method),
                                 span_of(syntax_field(call->node, "arguments")).start, site });
    call->statement = site + 1;
}

void spans_probe_result(struct walk *walk, TSNode result, TSNode shown)
{
    const struct span span = span_of(result);
    if (syntax_is_function(syntax_kind(result)) ||
        !memchr(walk->text + span.start, '(', span.end - span.start))
        walk->outline->sites.items[walk->statement].rule = RULE_RETURNS;
    else
        walk_surround(walk, MARK_LEAVING_OPEN, MARK_LEAVING_CLOSE,
                      walk_add_site(walk, shown, false));
}

void spans_probe_closing_brace(struct walk *walk, const struct level *body)
{
    const bool is_empty = body->sites == walk->outline->sites.count;
    const uint32_t brace = walk->token_end - 1;
    walk_mark(walk, brace, is_empty ? MARK_LAST_STATEMENT : MARK_LEAVING,
              walk_add_site(walk, body->node, false));
    vec_last(&walk->outline->sites)->rule = RULE_RETURNS;
    if (!is_empty)
        vec_last(&walk->outline->sites)->offset = brace;
}

void spans_probe_resumption(struct walk *walk, TSNode await)
{
    walk_surround(walk, MARK_RESUMED_OPEN, MARK_CALL_CLOSE, walk_add_site(walk, await, false));
    vec_last(&walk->outline->sites)->rule = RULE_RESUMES;
}
