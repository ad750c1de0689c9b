/*
 * Turns TypeScript into JavaScript as Node does, by writing spaces over the types. Every other byte
 * stays where it was, so an offset means the same in both texts.
 *
 *     function wait(ms: number): void {}
 *     function wait(ms        )       {}
 */
#pragma once

#include "syntax/file.h"

/*
 * The caller frees the result. What Node refuses is blanked too, and the first such thing is stored
 * in `fault`. Parsing gives up after `most_ms`.
 */
char *erase_types(const char *text, size_t size, int64_t most_ms, struct type_fault *fault);
