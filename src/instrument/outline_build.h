/*
 * Builds an outline in one walk over a syntax tree. outline_build.c handles functions, loops and
 * statements, and calls the other outline_*.c files at each node. For `if (ok) send()` it adds:
 *
 *     MARK_STATEMENT if (ok) MARK_BLOCK MARK_STATEMENT send() MARK_BLOCK, which closes
 */
#pragma once

#include "instrument/outline.h"

enum outline_flag {
    OUTLINE_MODULE = 1 << 0,
    OUTLINE_GLOBAL = 1 << 1,     /* its top level is the global scope */
    OUTLINE_VALUES = 1 << 2,     /* with scopes, and the probes that follow values */
    OUTLINE_PACKAGE = 1 << 3,    /* no hot copies or analysis of names, which are slow */
    OUTLINE_SLOW_AWAIT = 1 << 4, /* an async generator also awaits as it runs off its end */
};

/* The tree must be free of errors. With none, the outline is of an empty script. */
void outline_build(struct outline *outline, const char *text, const TSTree *tree, unsigned flags);
