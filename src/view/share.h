/* Divides rows or columns among those that want them. */
#pragma once

#include "base/mem.h"

struct share {
    int least;
    int want;
    int weight; /* while several want more, they gain in this proportion */
    int growth; /* and once none does, in this one */
    int got;
};

/* Sets each `got`. What is left when none wants more and none grows is not given out. */
void share_out(struct share *shares, size_t count, int total);
