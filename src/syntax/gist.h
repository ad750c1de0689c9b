/* Code on one short line, to name a callback by: `() => log(3)`. */
#pragma once

#include "syntax/syntax.h"

/*
 * Adds the start of the function or expression at a span. It leaves out comments, `console.`, and
 * the braces round an arrow's only expression. With no end, the span is of an await or the like.
 */
void gist_of(const TSTree *tree, const char *text, struct span span, struct buf *out);
