/* How many of its probes a text gets. The library needs a few, and a recorded script all. */
#pragma once

#include <stdbool.h>

/* A level is a set of bits, so that it has the probes of the level that it is built on. */
enum probe_level {
    /* No probes: only the repairs that QuickJS's parser needs. */
    PROBES_FOR_PARSER = 0,
    /* The repairs that make code behave as in V8. */
    PROBES_FOR_LIBRARY = PROBES_FOR_PARSER | 1 << 0,
    /* Those that keep the library whole, and the clock moving. */
    PROBES_FOR_EVAL = PROBES_FOR_LIBRARY | 1 << 1,
    PROBES_FOR_RUN = PROBES_FOR_EVAL | 1 << 2,
    PROBES_FOR_STEPS = PROBES_FOR_RUN | 1 << 3,
};

static inline bool probe_level_has(enum probe_level level, enum probe_level other)
{
    return (level & other) == other;
}
