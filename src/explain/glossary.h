/* What the words on the screen mean. */
#pragma once

#include "base/buf.h"

/* Adds a line "word<tab>meaning" for each word that a text uses, unless `out` has it already. */
void glossary_add(const char *text, struct buf *out);
