/*
 * What --jitter and --late ask of a run. A wait is a timer or a piece of I/O. It is named by the
 * line that starts it, and by its place among the waits of that line.
 */
#pragma once

#include "base/mem.h"

struct late_wait {
    uint32_t line;
    uint32_t occurrence; /* from 1 */
    int64_t ms;
};

/* Zeroed, it makes nothing late. */
struct jitter {
    double most_ms;
    bool is_scaled; /* each wait has its own bound, from trace/bounds.h, in place of most_ms */
    /* Only `check` sets these three. */
    uint64_t round;   /* gives other delays for the same seed */
    double spared;    /* the share of waits that stay on time */
    uint8_t halvings; /* of each bound */
};

static inline bool jitter_is_on(const struct jitter *jitter)
{
    return jitter->is_scaled || jitter->most_ms > 0;
}

struct lateness {
    struct jitter jitter;
    const struct late_wait *named; /* borrowed: these are late by just so much */
    size_t named_count;
    uint64_t seed;
    uint32_t waits; /* begun so far */
    double used;    /* the sum of each delay over its bound */
    bool has_delayed;
};
