/* Code on one short line, to name a callback by: `() => log(3)`. */
#pragma once

#include "syntax/syntax.h"

/*
 * Appends the start of the function or expression at a span, without comments, `console.`, or the
 * braces round an arrow's only expression. A span with no end selects the node at its start.
 */
void gist_of(const TSTree *tree, const char *text, struct span span, struct buf *out);
