#include "instrument/loop_shape.h"

enum {
    MANY_ROUNDS = 1000
};

static bool is_empty(TSNode body)
{
    return syntax_kind(body) == NODE_EMPTY ||
           (syntax_kind(body) == NODE_BLOCK && ts_node_is_null(syntax_operand(body)));
}

/* A name, a number or a product of numbers: reading it once more changes nothing. */
static bool is_fixed(TSNode limit, const char *text)
{
    const struct span span = span_of(limit);
    return syntax_kind(limit) == NODE_IDENTIFIER ||
           (str_listed("1 2 3 4 5 6 7 8 9", text + span.start, 1) &&
            strspn(text + span.start, "0123456789eE_.* ") >= span.end - span.start);
}

static TSNode test_of(TSNode loop)
{
    const TSNode condition = syntax_field(loop, "condition");
    const enum node_kind kind = syntax_kind(condition);
    return kind == NODE_EMPTY                  ? (TSNode){ 0 }
           : kind == NODE_EXPRESSION_STATEMENT ? syntax_operand(condition)
                                               : condition;
}

static void describe_counter(TSNode node, const char *text, struct loop_shape *loop)
{
    const TSNode test = test_of(node);
    const TSNode update = syntax_field(node, "increment");
    const TSNode counter = syntax_field(test, "left");
    const TSNode limit = syntax_field(test, "right");
    const TSNode start = syntax_field(syntax_operand(syntax_field(node, "initializer")), "value");
    loop->counts_far =
        syntax_kind(start) == NODE_LITERAL && syntax_kind(limit) == NODE_LITERAL &&
        syntax_has_operator(update, text, "++") &&
        strtod(text + span_of(limit).start, NULL) - strtod(text + span_of(start).start, NULL) >=
            MANY_ROUNDS;
    loop->only_counts =
        is_empty(syntax_field(node, "body")) && syntax_has_operator(test, text, "< <=") &&
        syntax_has_operator(update, text, "++") && syntax_kind(counter) == NODE_IDENTIFIER &&
        spans_spelt_alike(text, span_of(counter), span_of(syntax_operand(update))) &&
        is_fixed(limit, text);
}

void loop_describe(struct loop_shape *loop, TSNode node, const char *text)
{
    const TSNode condition = syntax_field(node, "condition");
    const TSNode test = syntax_operand(condition);
    const enum node_kind kind = syntax_kind(node);
    const bool untested = kind == NODE_FOR && syntax_kind(condition) == NODE_EMPTY;
    loop->whole = span_of(node);
    const TSNode body = syntax_field(node, "body");
    const TSNode update = syntax_field(node, "increment");
    loop->parts[PART_BODY] = span_of(body);
    loop->parts[PART_UPDATE] = span_of(update);
    loop->parts[PART_TEST] = span_of(test_of(node));
    loop->counting = counting_loop_of(body, update, test_of(node), text);
    loop->has_counting_loop = loop->counting != NULL;
    loop->over_items = kind == NODE_FOR_IN;
    loop->awaits = loop->over_items && syntax_has_token(node, "await");
    loop->calls = loop->over_items;
    loop->counted = kind == NODE_FOR && !untested && !ts_node_is_null(update);
    loop->constant =
        untested ||
        (kind == NODE_WHILE && (syntax_reads(test, text, "true") || syntax_reads(test, text, "1")));
    if (loop->counted)
        describe_counter(node, text, loop);
}

/* `i++` and `done = true` behave the same in every round. Other assignments may not. */
static bool sets_constant(TSNode node, enum node_kind kind)
{
    const TSNode value = syntax_field(node, kind == NODE_DECLARATOR ? "value" : "right");
    return ts_node_is_null(value) || syntax_kind(value) == NODE_LITERAL;
}

/* A part that only some rounds reach, or that fails for some values, may begin to throw later. */
static bool is_alike_in_every_round(TSNode node, enum node_kind kind, const char *text)
{
    if (kind == NODE_ASSIGNMENT || kind == NODE_UPDATE || kind == NODE_DECLARATOR)
        return sets_constant(node, kind) && !syntax_has_operator(node, text, "/= %= **= <<=") &&
               !syntax_reads(syntax_field(syntax_operand(node), "property"), text, "length");
    if (!ts_node_is_named(node))
        return !syntax_is_listed(node, text, "if switch ? && || ?? / % ** << ...");
    return kind != NODE_SUBSCRIPT && kind != NODE_FOR && kind != NODE_WHILE;
}

void loop_add_node(struct loop_shape *loop, TSNode node, const char *text)
{
    const enum node_kind kind = syntax_kind(node);
    const bool assigns = kind == NODE_ASSIGNMENT || kind == NODE_UPDATE || kind == NODE_DECLARATOR;
    loop->calls |= kind == NODE_CALL || kind == NODE_NEW || kind == NODE_AWAIT ||
                   kind == NODE_YIELD || kind == NODE_CLASS || syntax_is_function(kind);
    loop->changes |= assigns || syntax_reads(node, text, "delete");
    loop->counts |= kind == NODE_UPDATE;
    loop->may_throw = loop->may_throw || !is_alike_in_every_round(node, kind, text);
    loop->has_exit |= kind == NODE_JUMP || kind == NODE_RETURN;
}

void loop_add_inner(struct loop_shape *loop, const struct loop_shape *inner)
{
    loop->height = MAX(loop->height, inner->height + 1);
    loop->calls |= inner->calls;
    loop->has_counting_loop |= inner->has_counting_loop;
    loop->changes |= inner->changes;
    loop->may_throw |= inner->may_throw;
    loop->has_exit |= inner->has_exit;
}

bool loop_is_busy(const struct loop_shape *loop)
{
    return loop->waits || loop->only_counts ||
           (loop->counts_far && !loop->calls && !loop->has_exit);
}

bool loop_is_endless(const struct loop_shape *loop)
{
    return !loop->calls && !loop->has_exit &&
           (!loop->changes || (loop->constant && !loop->may_throw));
}

bool loop_is_plain(const struct loop_shape *loop)
{
    return !loop->calls && !loop_is_endless(loop);
}
