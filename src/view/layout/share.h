/* Divides rows or columns among those that want them. */
#pragma once

#include "base/mem.h"

struct share {
    int least;
    int want;   /* with this much it can say all that it has to */
    int most;   /* and with this much it has air too; less than `want` stands for that */
    int weight; /* while several want more, they gain in this proportion */
    int got;
};

/*
 * Sets each `got`, and returns what is left. When there is too little, the largest lose first. When
 * there is plenty, those that want nothing, such as gaps, gain first.
 */
int share_out(struct share *shares, size_t count, int total);
struct share share_sum(const struct share *shares, size_t count);
