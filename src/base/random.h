/* SplitMix64: random numbers that are the same on every machine. */
#pragma once

#include <math.h>
#include <stdint.h>

/* From 0 up to, but not including, 1. Any state will do as a seed. */
static inline double random_fraction(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return ldexp((double)((bits ^ (bits >> 31)) >> 11), -53);
}
