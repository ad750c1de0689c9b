/*
 * Makes JavaScript of TypeScript as Node does, by writing spaces over the types. Every other byte
 * stays where it was, so a place in one text is the same place in the other.
 */
#pragma once

#include "syntax/file.h"

/*
 * The caller frees the result. What Node refuses is blanked too, and the first such thing is stored
 * in `fault`. Parsing gives up after `most_ms`.
 */
char *erase_types(const char *text, size_t size, int64_t most_ms, struct type_fault *fault);
