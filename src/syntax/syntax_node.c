#include "syntax/syntax_node.h"

#include "base/ascii.h"

static const struct {
    enum node_kind kind;
    const char *types;
} kinds[] = {
    { NODE_COMMENT, "comment html_comment hash_bang_line" },
    { NODE_STRING, "string regex" },
    { NODE_TEMPLATE, "template_string" },
    { NODE_SUBSTITUTION, "template_substitution" },
    { NODE_LITERAL, "number true false null undefined" },
    { NODE_KEYWORD, "this super" },
    { NODE_IDENTIFIER,
      "identifier shorthand_property_identifier shorthand_property_identifier_pattern" },
    { NODE_PROPERTY, "property_identifier" },
    { NODE_TYPE, "type_identifier predefined_type" },
    { NODE_PROGRAM, "program" },
    { NODE_BLOCK, "statement_block" },
    { NODE_CASE, "switch_case switch_default" },
    { NODE_FUNCTION, "function_expression generator_function" },
    { NODE_FUNCTION_DECLARATION, "function_declaration generator_function_declaration" },
    { NODE_ARROW, "arrow_function" },
    { NODE_METHOD, "method_definition" },
    { NODE_CLASS, "class class_declaration" },
    { NODE_EXPRESSION_STATEMENT, "expression_statement" },
    { NODE_EMPTY, "empty_statement" },
    { NODE_IMPORT_STATEMENT, "import_statement" },
    { NODE_EXPORT, "export_statement" },
    { NODE_LABELLED, "labeled_statement" },
    { NODE_IF, "if_statement" },
    { NODE_ELSE, "else_clause" },
    { NODE_WITH, "with_statement" },
    { NODE_FOR, "for_statement" },
    { NODE_FOR_IN, "for_in_statement" },
    { NODE_WHILE, "while_statement do_statement" },
    { NODE_TRY, "try_statement" },
    { NODE_RETURN, "return_statement" },
    { NODE_JUMP, "break_statement throw_statement continue_statement" },
    { NODE_DECLARATOR, "variable_declarator" },
    { NODE_ASSIGNMENT, "assignment_expression" },
    { NODE_UPDATE, "augmented_assignment_expression update_expression" },
    { NODE_PAIR, "pair" },
    { NODE_FIELD, "field_definition" },
    { NODE_STATIC_BLOCK, "class_static_block" },
    { NODE_CALL, "call_expression" },
    { NODE_NEW, "new_expression" },
    { NODE_ARGUMENTS, "arguments" },
    { NODE_MEMBER, "member_expression" },
    { NODE_SUBSCRIPT, "subscript_expression" },
    { NODE_SPREAD, "spread_element" },
    { NODE_AWAIT, "await_expression" },
    { NODE_YIELD, "yield_expression" },
    { NODE_IMPORT, "import" },
    { NODE_JSX, "jsx_element jsx_self_closing_element" },
};

static enum node_kind classify(TSNode node)
{
    const char *type = ts_node_type(node);
    if (!ts_node_is_named(node))
        return ascii_is_alpha(type[0]) ? NODE_KEYWORD : NODE_OTHER;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (str_listed(kinds[i].types, type, strlen(type)))
            return kinds[i].kind;
    }
    return NODE_OTHER;
}

enum node_kind syntax_kind(TSNode node)
{
    static unsigned char by_language[2][512]; /* by symbol: its kind plus 1 */
    if (ts_node_is_null(node))
        return NODE_OTHER;
    unsigned char *known = by_language[ts_tree_language(node.tree) != tree_sitter_javascript()];
    const TSSymbol symbol = ts_node_symbol(node);
    if (symbol >= COUNT_OF(by_language[0]))
        return classify(node);
    if (!known[symbol])
        known[symbol] = (unsigned char)(classify(node) + 1);
    return (enum node_kind)(known[symbol] - 1);
}

void syntax_walk(const TSTree *tree, const struct visitor *visitor)
{
    syntax_walk_from(ts_tree_root_node(tree), visitor);
}

void syntax_walk_from(TSNode top, const struct visitor *visitor)
{
    TSTreeCursor cursor = ts_tree_cursor_new(top);
    bool entering = true;
    do {
        const TSNode node = ts_tree_cursor_current_node(&cursor);
        if (entering && visitor->enter(visitor->context, node, &cursor) &&
            ts_tree_cursor_goto_first_child(&cursor))
            continue;
        if (visitor->leave)
            visitor->leave(visitor->context, node);
        entering = ts_tree_cursor_goto_next_sibling(&cursor);
    } while (entering || ts_tree_cursor_goto_parent(&cursor));
    ts_tree_cursor_delete(&cursor);
}

bool syntax_is(TSNode node, const char *type)
{
    return !ts_node_is_null(node) && str_equal(ts_node_type(node), type);
}

bool syntax_is_one_of(TSNode node, const char *types)
{
    return !ts_node_is_null(node) &&
           str_listed(types, ts_node_type(node), strlen(ts_node_type(node)));
}

bool syntax_is_token(TSNode node, const char *tokens)
{
    return syntax_is_one_of(node, tokens) && !ts_node_is_named(node);
}

TSNode syntax_field(TSNode node, const char *field)
{
    return ts_node_is_null(node)
               ? node
               : ts_node_child_by_field_name(node, field, (uint32_t)strlen(field));
}

TSNode syntax_last_name(TSNode node)
{
    return syntax_kind(node) == NODE_MEMBER ? syntax_field(node, "property") : node;
}

bool syntax_has_operator(TSNode node, const char *text, const char *operators)
{
    return syntax_is_listed(syntax_field(node, "operator"), text, operators);
}

TSNode syntax_operand(TSNode node)
{
    if (ts_node_is_null(node))
        return node;
    uint32_t index = 0;
    while (syntax_kind(ts_node_named_child(node, index)) == NODE_COMMENT)
        index++;
    return ts_node_named_child(node, index);
}

bool syntax_has_token(TSNode node, const char *token)
{
    const uint32_t leading = 4;
    for (uint32_t i = 0; i < MIN(leading, ts_node_child_count(node)); i++) {
        const TSNode child = ts_node_child(node, i);
        if (!ts_node_is_named(child) && str_equal(ts_node_type(child), token))
            return true;
    }
    return false;
}

bool syntax_reads(TSNode node, const char *text, const char *spelling)
{
    if (ts_node_is_null(node))
        return false;
    const size_t bytes = ts_node_end_byte(node) - ts_node_start_byte(node);
    return bytes == strlen(spelling) &&
           memcmp(text + ts_node_start_byte(node), spelling, bytes) == 0;
}

struct span span_of(TSNode node)
{
    return ts_node_is_null(node)
               ? (struct span){ 0 }
               : (struct span){ ts_node_start_byte(node), ts_node_end_byte(node) };
}

uint32_t syntax_code_end(TSNode node)
{
    for (uint32_t count = ts_node_child_count(node); count;) {
        const TSNode last = ts_node_child(node, --count);
        if (syntax_kind(last) != NODE_COMMENT) {
            node = last;
            count = ts_node_child_count(node);
        }
    }
    return ts_node_end_byte(node);
}

bool spans_spelt_alike(const char *text, struct span a, struct span b)
{
    return a.end - a.start == b.end - b.start &&
           memcmp(text + a.start, text + b.start, a.end - a.start) == 0;
}

bool span_contains(const char *text, struct span span, const char *part)
{
    return memmem(text + span.start, span.end - span.start, part, strlen(part));
}

bool syntax_is_listed(TSNode node, const char *text, const char *list)
{
    const struct span span = span_of(node);
    return !ts_node_is_null(node) && str_listed(list, text + span.start, span.end - span.start);
}

bool syntax_may_be_optional_chain(TSNode node, const char *text)
{
    const size_t longest_searched = 200;
    const size_t bytes = ts_node_end_byte(node) - ts_node_start_byte(node);
    return bytes > longest_searched || span_contains(text, span_of(node), "?.");
}
