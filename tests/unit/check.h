/* cmocka, the headers that it needs first, and random numbers that are the same everywhere. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Advances a seed, and gives a number below `limit`. */
static inline uint32_t random_below(uint64_t *seed, size_t limit)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((*seed >> 33) % limit);
}
