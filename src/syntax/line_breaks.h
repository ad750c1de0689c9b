/*
 * Finds where tree-sitter gets automatic semicolon insertion wrong. Its grammar never ends a
 * statement before a line that starts with a bracket or an operator. JavaScript does, if that line
 * cannot continue the statement:
 *
 *     if (done) return
 *     (async () => { ... })()
 *
 * These rules need not be complete, since the engine checks each tree (engine/vm/parse_check.h).
 */
#pragma once

#include "syntax/syntax_node.h"

struct line_break {
    struct span gap; /* from the end of one token to the start of the next */
    TSPoint from;    /* the same two places, as rows and columns */
    TSPoint to;
    bool ends_statement; /* false where the grammar ends a statement that should go on */
};

struct line_breaks {
    VEC(struct line_break) all; /* in the order of the text */
};

/* Adds the line breaks that a tree has misread. Returns false if none is new. */
bool line_breaks_find_misread(struct line_breaks *breaks, const TSTree *tree, const char *text,
                              size_t size);
