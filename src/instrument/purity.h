/*
 * Finds the functions whose results are worth remembering (engine/memo.h): those that only compute
 * from their arguments, and call nothing but themselves, in two places or more.
 *
 *     const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));
 *
 * One that reads any other variable or member, or makes an object, is not pure in this sense.
 */
#pragma once

#include "syntax/syntax.h"

enum {
    MOST_PURE_PARAMETERS = 4
};

struct pure_function {
    struct span parameters[MOST_PURE_PARAMETERS];
    size_t parameter_count; /* 0 for a function that is not one */
};

/* `name` is the one by which it would call itself. */
struct pure_function purity_of(TSNode function, struct span name, const char *text);
