/*
 * Turns a syntax tree back into unambiguous source, so that the engine can check how tree-sitter
 * read it. The result is one line, with every semicolon, and brackets round what probes wrap.
 *
 *     n++                             (n++); (f((new A)));
 *     f(new A)
 */
#pragma once

#include "syntax/syntax.h"

/* The tree must be free of errors. */
void unparse(const TSTree *tree, const char *text, struct buf *out);
