/* The nodes of a tree-sitter tree: their kinds and parts, and a walk that does not recurse. */
#pragma once

#include "base/buf.h"

#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_javascript(void);
const TSLanguage *tree_sitter_typescript(void);

/* The kinds of node that loopscope tells apart. */
enum node_kind {
    NODE_OTHER,
    NODE_KEYWORD, /* any unnamed word */
    NODE_COMMENT,
    NODE_STRING,
    NODE_TEMPLATE,
    NODE_SUBSTITUTION,
    NODE_LITERAL,
    NODE_IDENTIFIER,
    NODE_PROPERTY,
    NODE_TYPE,
    NODE_PROGRAM,
    NODE_BLOCK,
    NODE_CASE,
    NODE_FUNCTION,
    NODE_FUNCTION_DECLARATION,
    NODE_ARROW,
    NODE_METHOD,
    NODE_CLASS,
    NODE_EXPRESSION_STATEMENT,
    NODE_EMPTY,
    NODE_IMPORT_STATEMENT,
    NODE_EXPORT,
    NODE_LABELLED,
    NODE_IF,
    NODE_ELSE,
    NODE_WITH,
    NODE_FOR,
    NODE_FOR_IN,
    NODE_WHILE,
    NODE_TRY,
    NODE_RETURN,
    NODE_JUMP, /* break, continue or throw */
    NODE_DECLARATOR,
    NODE_ASSIGNMENT,
    NODE_UPDATE,
    NODE_PAIR,
    NODE_FIELD,
    NODE_STATIC_BLOCK,
    NODE_CALL,
    NODE_NEW,
    NODE_ARGUMENTS,
    NODE_MEMBER,
    NODE_SUBSCRIPT,
    NODE_SPREAD,
    NODE_AWAIT,
    NODE_YIELD,
    NODE_IMPORT,
    NODE_JSX,
};

struct span {
    uint32_t start;
    uint32_t end;
};

struct visitor {
    /* Returns whether to visit the node's children. */
    bool (*enter)(void *context, TSNode node, const TSTreeCursor *cursor);
    void (*leave)(void *context, TSNode node); /* optional */
    void *context;
};

static inline bool syntax_is_function(enum node_kind kind)
{
    return kind == NODE_FUNCTION || kind == NODE_FUNCTION_DECLARATION || kind == NODE_ARROW ||
           kind == NODE_METHOD;
}

void syntax_walk(const TSTree *tree, const struct visitor *visitor);
void syntax_walk_from(TSNode top, const struct visitor *visitor);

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
/* Whether a node has a word such as "async" or "*" among its own leading tokens. */
bool syntax_has_token(TSNode node, const char *token);
/* Whether a node is spelt exactly so in `text`. */
bool syntax_reads(TSNode node, const char *text, const char *spelling);
/* True if the node contains `?.`, or is too long to search. Brackets would end such a chain. */
bool syntax_may_be_optional_chain(TSNode node, const char *text);
