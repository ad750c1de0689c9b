/*
 * Writes out how a syntax tree reads a script, in a form that can be read in no other way. It has
 * no line breaks, a semicolon after each statement, and brackets round the parts that probes wrap.
 *
 *     n++                             (n++); (f((new A)));
 *     f(new A)
 */
#pragma once

#include "syntax/syntax.h"

/* The tree must be free of errors. */
void unparse(const TSTree *tree, const char *text, struct buf *out);
