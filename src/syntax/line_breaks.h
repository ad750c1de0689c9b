/*
 * Finds the line breaks that the grammar reads otherwise than the language does, in code without
 * semicolons. The grammar never ends a statement before a line that starts with a bracket or a
 * sign. The language does, where that line cannot carry the statement on:
 *
 *     if (done) return
 *     (async () => { ... })()
 *
 * These rules need not be complete, since the engine checks each tree (engine/vm/parse_check.h).
 */
#pragma once

#include "syntax/syntax.h"

struct line_break {
    struct span gap; /* from the end of one token to the start of the next */
    TSPoint from;    /* the same two places, as rows and columns */
    TSPoint to;
    bool ends_statement; /* false for one that does not, though the grammar takes it to */
};

struct line_breaks {
    VEC(struct line_break) all; /* in the order of the text */
};

/* Adds those that a tree has misread. False when there are no new ones. */
bool line_breaks_find_misread(struct line_breaks *breaks, const TSTree *tree, const char *text,
                              size_t size);
