/* The nodes of a tree-sitter tree: their kinds and parts, and a walk that does not recurse. */
#pragma once

#include "base/buf.h"

#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_javascript(void);
const TSLanguage *tree_sitter_typescript(void);

/* The kinds of node that loopscope tells apart, each with tree-sitter's names for it. */
/* clang-format off */
#define NODE_KINDS(X) \
    X(NODE_KEYWORD, "this super") /* and any unnamed word */ \
    X(NODE_COMMENT, "comment html_comment hash_bang_line") \
    X(NODE_STRING, "string regex") \
    X(NODE_TEMPLATE, "template_string") \
    X(NODE_SUBSTITUTION, "template_substitution") \
    X(NODE_LITERAL, "number true false null undefined") \
    X(NODE_IDENTIFIER, \
      "identifier shorthand_property_identifier shorthand_property_identifier_pattern") \
    X(NODE_PROPERTY, "property_identifier") \
    X(NODE_TYPE, "type_identifier predefined_type") \
    X(NODE_PROGRAM, "program") \
    X(NODE_BLOCK, "statement_block") \
    X(NODE_CASE, "switch_case switch_default") \
    X(NODE_FUNCTION, "function_expression generator_function") \
    X(NODE_FUNCTION_DECLARATION, "function_declaration generator_function_declaration") \
    X(NODE_ARROW, "arrow_function") \
    X(NODE_METHOD, "method_definition") \
    X(NODE_CLASS, "class class_declaration") \
    X(NODE_EXPRESSION_STATEMENT, "expression_statement") \
    X(NODE_EMPTY, "empty_statement") \
    X(NODE_IMPORT_STATEMENT, "import_statement") \
    X(NODE_EXPORT, "export_statement") \
    X(NODE_LABELLED, "labeled_statement") \
    X(NODE_IF, "if_statement") \
    X(NODE_ELSE, "else_clause") \
    X(NODE_WITH, "with_statement") \
    X(NODE_FOR, "for_statement") \
    X(NODE_FOR_IN, "for_in_statement") \
    X(NODE_WHILE, "while_statement do_statement") \
    X(NODE_TRY, "try_statement") \
    X(NODE_RETURN, "return_statement") \
    X(NODE_JUMP, "break_statement throw_statement continue_statement") \
    X(NODE_DECLARATOR, "variable_declarator") \
    X(NODE_ASSIGNMENT, "assignment_expression") \
    X(NODE_UPDATE, "augmented_assignment_expression update_expression") \
    X(NODE_PAIR, "pair") \
    X(NODE_FIELD, "field_definition") \
    X(NODE_STATIC_BLOCK, "class_static_block") \
    X(NODE_CALL, "call_expression") \
    X(NODE_NEW, "new_expression") \
    X(NODE_ARGUMENTS, "arguments") \
    X(NODE_MEMBER, "member_expression") \
    X(NODE_SUBSCRIPT, "subscript_expression") \
    X(NODE_SPREAD, "spread_element") \
    X(NODE_AWAIT, "await_expression") \
    X(NODE_YIELD, "yield_expression") \
    X(NODE_IMPORT, "import")

#define AS_NODE_KIND(kind, types) kind,
enum node_kind { NODE_OTHER, NODE_KINDS(AS_NODE_KIND) };
/* clang-format on */

struct span {
    uint32_t start;
    uint32_t end;
};

/* How far a walk has come. */
struct tree_visit {
    TSTreeCursor cursor;
    bool with_leaving;
    TSNode node; /* null at the end */
    bool is_leaving;
    bool skips_children; /* the loop's body sets this, for the node that it has entered */
};

#define SCOPED_VISIT FREED_BY(visit_end) struct tree_visit
/* Goes through a node, which may be null, and all below it, in the order of the text. */
#define syntax_each(at, top) \
    for (SCOPED_VISIT at = visit_begin(top, false); !ts_node_is_null(at.node); visit_next(&at))
/* The same, but it also comes back to each node after its children. */
#define syntax_in_and_out(at, top) \
    for (SCOPED_VISIT at = visit_begin(top, true); !ts_node_is_null(at.node); visit_next(&at))

static inline bool syntax_is_function(enum node_kind kind)
{
    return kind == NODE_FUNCTION || kind == NODE_FUNCTION_DECLARATION || kind == NODE_ARROW ||
           kind == NODE_METHOD;
}

struct tree_visit visit_begin(TSNode top, bool with_leaving);
void visit_next(struct tree_visit *at);
void visit_end(struct tree_visit *at);
/* The node's field name in its parent, or "". */
const char *visit_field(const struct tree_visit *at);

/* A null node for no tree. */
TSNode syntax_root(const TSTree *tree);
/* A null node has an empty span. */
struct span span_of(TSNode node);
/*
 * The end of a node's last token. Unlike span_of, this leaves out the comment of `() => {} // a`.
 */
uint32_t syntax_code_end(TSNode node);
bool spans_spelt_alike(const char *text, struct span a, struct span b);
bool span_contains(const char *text, struct span span, const char *part);
/* Whether a node's text is in a space-separated list. False for a null node. */
bool syntax_is_listed(TSNode node, const char *text, const char *list);

/* A null node is NODE_OTHER. */
enum node_kind syntax_kind(TSNode node);
/* These compare tree-sitter's own type names, for nodes that have no enum node_kind. */
bool syntax_is(TSNode node, const char *type);
bool syntax_is_one_of(TSNode node, const char *types);
/* The same, but only for a keyword or a sign. */
bool syntax_is_token(TSNode node, const char *tokens);
TSNode syntax_field(TSNode node, const char *field);
/* The `b` of `a.b`. Any other node is its own last name. */
TSNode syntax_last_name(TSNode node);
bool syntax_has_operator(TSNode node, const char *text, const char *operators);
/* The first named child that is not a comment, or a null node. */
TSNode syntax_operand(TSNode node);
/* The same, for the next sibling. */
TSNode syntax_next(TSNode node);
/* Whether a node has a word such as "async" or "*" among its own leading tokens. */
bool syntax_has_token(TSNode node, const char *token);
/* Whether a node is spelt exactly so in `text`. */
bool syntax_reads(TSNode node, const char *text, const char *spelling);
/* True if the node contains `?.`, or is too long to search. Brackets would end such a chain. */
bool syntax_may_be_optional_chain(TSNode node, const char *text);
