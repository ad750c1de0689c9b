#include "instrument/purity.h"

enum {
    LONGEST_FUNCTION = 2000, /* bytes */
    FEWEST_CALLS = 2,        /* with one, no call is ever repeated within another */
};

static const char computing_nodes[] =
    "statement_block expression_statement empty_statement if_statement else_clause for_statement "
    "while_statement do_statement break_statement continue_statement switch_statement switch_body "
    "switch_case switch_default lexical_declaration variable_declaration parenthesized_expression "
    "sequence_expression ternary_expression binary_expression unary_expression update_expression "
    "assignment_expression augmented_assignment_expression arguments number true false null "
    "undefined string string_fragment escape_sequence comment";

/* A `var` is taken to end with its block too, which can only refuse a function that is pure. */
struct local {
    struct span name;
    uint32_t scope_end;
};

struct check {
    const char *text;
    struct span name;
    VEC(struct local) locals;
    uint32_t callee_start; /* of the last call */
    size_t calls;
    bool is_pure;
};

static bool is_local(const struct check *check, struct span name)
{
    vec_each (const struct local, local, &check->locals) {
        if (name.start < local->scope_end && spans_spelt_alike(check->text, local->name, name))
            return true;
    }
    return false;
}

/* Adds a local. Returns false for a pattern, or for a name that shadows the function's own. */
static bool declare(struct check *check, TSNode name, TSNode scope)
{
    vec_push(&check->locals, (struct local){ span_of(name), span_of(scope).end });
    return syntax_kind(name) == NODE_IDENTIFIER &&
           !spans_spelt_alike(check->text, span_of(name), check->name);
}

static bool is_allowed(struct check *check, TSNode node)
{
    switch (syntax_kind(node)) {
    case NODE_IDENTIFIER:
        return span_of(node).start == check->callee_start || is_local(check, span_of(node));
    case NODE_DECLARATOR:
        return declare(check, syntax_field(node, "name"), ts_node_parent(ts_node_parent(node)));
    case NODE_CALL:
        check->calls++;
        check->callee_start = span_of(node).start;
        return spans_spelt_alike(check->text, span_of(syntax_field(node, "function")), check->name);
    case NODE_RETURN:
        return !ts_node_is_null(syntax_operand(node));
    default:
        return !ts_node_is_named(node) || syntax_is_one_of(node, computing_nodes);
    }
}

/* A default could run any code, unless it is a literal. */
static TSNode name_of_parameter(TSNode parameter)
{
    const bool is_literal = syntax_kind(syntax_field(parameter, "right")) == NODE_LITERAL;
    return is_literal ? syntax_field(parameter, "left") : parameter;
}

static void declare_parameters(struct check *check, TSNode function)
{
    const TSNode list = syntax_field(function, "parameters");
    if (ts_node_is_null(list)) {
        check->is_pure = declare(check, syntax_field(function, "parameter"), function);
        return;
    }
    for (uint32_t i = 0; i < ts_node_named_child_count(list); i++) {
        if (syntax_kind(ts_node_named_child(list, i)) != NODE_COMMENT)
            check->is_pure &=
                declare(check, name_of_parameter(ts_node_named_child(list, i)), function);
    }
}

struct pure_function purity_of(TSNode function, struct span name, const char *text)
{
    struct pure_function pure = { 0 };
    if (!name.end || span_of(function).end - span_of(function).start > LONGEST_FUNCTION)
        return pure;
    struct check check = { .text = text, .name = name, .is_pure = true };
    declare_parameters(&check, function);
    const size_t count = check.locals.count;
    syntax_each (at, syntax_field(function, "body")) {
        /* Nothing in the function can catch, so a call that throws leaves no result to remember. */
        const bool throws = syntax_is(at.node, "throw_statement");
        check.is_pure = check.is_pure && (throws || is_allowed(&check, at.node));
        at.skips_children = throws || !check.is_pure;
    }
    if (check.is_pure && check.calls >= FEWEST_CALLS && count <= MOST_PURE_PARAMETERS) {
        for (; pure.parameter_count < count; pure.parameter_count++)
            pure.parameters[pure.parameter_count] = check.locals.items[pure.parameter_count].name;
    }
    vec_free(&check.locals);
    return pure;
}
