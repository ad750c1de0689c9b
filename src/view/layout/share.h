/*
 * Divides rows or columns, as flexbox does. Each gets its `least`, then its `want`, then its
 * `most`.
 */
#pragma once

#include "base/mem.h"

struct share {
    int least;
    int want;   /* enough to show all that it has */
    int most;   /* with spare room too; a value below `want` counts as `want` */
    int weight; /* while several want more, they gain in this proportion */
    int got;
};

/*
 * Sets each `got`, and returns what is left. When there is too little, the largest lose first. When
 * there is plenty, those that want nothing, such as gaps, gain first.
 */
int share_out(struct share *shares, size_t count, int total);
struct share share_sum(const struct share *shares, size_t count);
