/* How far a run may go. The manual states the defaults. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct limits {
    uint64_t steps;
    uint64_t steps_wanted; /* before the run may be stopped as too long; see loop/long_run.h */
    uint64_t seconds;      /* of processor time in one callback */
    uint64_t memory_mb;
    uint64_t output_mb;
    uint64_t source_mb;
    uint64_t nesting;
};

#define DEFAULT_LIMITS                   \
    ((struct limits){ .steps = 2000000,  \
                      .seconds = 8,      \
                      .memory_mb = 1024, \
                      .output_mb = 64,   \
                      .source_mb = 4,    \
                      .nesting = 1000 })

/* Processor time is counted in ticks of a timer; see `ticks` in struct vm. */
enum {
    TICKS_PER_SECOND = 20
};

/* How the end of a run returns to its beginning. Neither is 0, as they go through longjmp. */
enum run_ending {
    RUN_FINISHED = 1,  /* the trace ends with its FINISH */
    RUN_OUT_OF_MEMORY, /* the trace breaks off, as there was no memory to finish it with */
};
