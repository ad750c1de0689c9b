#include "source/idle_loop.h"

#include <string.h>

static bool is_empty(TSNode body)
{
    return syntax_kind(body) == NODE_EMPTY ||
           (syntax_kind(body) == NODE_BLOCK && ts_node_is_null(syntax_operand(body)));
}

static bool has_operator(TSNode node, const char *text, const char *operators)
{
    const struct span symbol = span_of(syntax_field(node, "operator"));
    return str_listed(operators, text + symbol.start, symbol.end - symbol.start);
}

/* A name, a number or a product of numbers: reading it once more changes nothing. */
static bool is_fixed(TSNode limit, const char *text)
{
    const struct span span = span_of(limit);
    return syntax_kind(limit) == NODE_IDENTIFIER ||
           (str_listed("1 2 3 4 5 6 7 8 9", text + span.start, 1) &&
            strspn(text + span.start, "0123456789eE_.* ") >= span.end - span.start);
}

void idle_loop_describe(TSNode node, const char *text, struct loop_shape *loop)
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
