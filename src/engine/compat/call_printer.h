/*
 * Writes an expression as V8 does in a message such as "x is not a function":
 *
 *     (await load(1)).items['first']      (intermediate value).items.first
 */
#pragma once

#include "syntax/syntax.h"

/* False when V8's way is not known for some part, which is then written as it stands. */
bool call_printer_write(TSNode node, const char *text, struct buf *out);
