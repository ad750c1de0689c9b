#include "source/loop_shape.h"

#include <string.h>

static bool is_empty(TSNode body)
{
    return syntax_kind(body) == NODE_EMPTY ||
           (syntax_kind(body) == NODE_BLOCK && ts_node_is_null(syntax_operand(body)));
}

static bool has_operator(TSNode node, const char *text, const char *operators)
{
    return syntax_is_listed(syntax_field(node, "operator"), text, operators);
}

/* A name, a number or a product of numbers: reading it once more changes nothing. */
static bool is_fixed(TSNode limit, const char *text)
{
    const struct span span = span_of(limit);
    return syntax_kind(limit) == NODE_IDENTIFIER ||
           (str_listed("1 2 3 4 5 6 7 8 9", text + span.start, 1) &&
            strspn(text + span.start, "0123456789eE_.* ") >= span.end - span.start);
}

/*
 * Tutorials block with `for (let i = 0; i < 1e9; i++) {}`. V8 takes under a second, and QuickJS
 * half a minute, so the probes of a loop that only counts move its counter on.
 */
static void describe_idling(TSNode node, const char *text, struct loop_shape *loop)
{
    const TSNode condition = syntax_field(node, "condition");
    const TSNode test =
        syntax_kind(condition) == NODE_EXPRESSION_STATEMENT ? syntax_operand(condition) : condition;
    const TSNode update = syntax_field(node, "increment");
    const TSNode counter = syntax_field(test, "left");
    const TSNode limit = syntax_field(test, "right");
    if (is_empty(syntax_field(node, "body")) && has_operator(test, text, "< <=") &&
        has_operator(update, text, "++") && syntax_kind(counter) == NODE_IDENTIFIER &&
        spans_spelt_alike(text, span_of(counter), span_of(syntax_operand(update))) &&
        is_fixed(limit, text)) {
        loop->counter = span_of(counter);
        loop->limit = span_of(limit);
    }
}

void loop_describe(struct loop_shape *loop, TSNode node, const char *text)
{
    const TSNode condition = syntax_field(node, "condition");
    const TSNode test = syntax_operand(condition);
    const enum node_kind kind = syntax_kind(node);
    const bool untested = kind == NODE_FOR && syntax_kind(condition) == NODE_EMPTY;
    loop->finite = kind == NODE_FOR_IN;
    loop->awaits = loop->finite && syntax_has_token(node, "await");
    loop->calls = loop->finite;
    loop->counted =
        kind == NODE_FOR && !untested && !ts_node_is_null(syntax_field(node, "increment"));
    loop->constant =
        untested ||
        (kind == NODE_WHILE && (syntax_reads(test, text, "true") || syntax_reads(test, text, "1")));
    if (loop->counted)
        describe_idling(node, text, loop);
}

bool loop_is_endless(const struct loop_shape *loop)
{
    return !loop->calls && !loop->leaves && (loop->constant || !loop->changes);
}

bool loop_can_spin(const struct loop_shape *loop)
{
    return !loop->finite && (!loop->counted || loop->leaves || loop->tests_by_calling);
}
