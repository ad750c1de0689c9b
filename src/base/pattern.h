/*
 * POSIX extended regular expressions, each compiled once. They match bytes, in any locale; all
 * those outside ASCII count as [:alpha:] and [:alnum:].
 */
#pragma once

#include "base/mem.h"

struct match {
    size_t start;
    size_t end;
};

/* The pattern must be valid, and live as long as the process. `match` may be NULL. */
bool pattern_find(const char *pattern, const char *text, struct match *match);
