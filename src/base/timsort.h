/*
 * TimSort, making the same comparisons in the same order as V8's Array.prototype.sort. That shows
 * when a comparator prints, or is inconsistent: with `(a, b) => a > b`, nothing moves.
 */
#pragma once

#include "base/mem.h"

struct sort_order {
    /* Whether the first item belongs before the second. */
    bool (*is_less)(void *context, uint32_t first, uint32_t second);
    void *context;
    size_t most_inserted; /* up to this many are sorted by binary insertion alone */
    bool merges_by_power; /* runs are merged in the order of Powersort */
};

/* Whatever the answers are, the result has the same items. */
void timsort(uint32_t *items, size_t count, const struct sort_order *order);
