/*
 * How far real durations are taken to vary. The races of a run stay within these bounds, so an
 * order is "the only one" only as long as they hold. `orders` and docs/hosts.md state them.
 */
#pragma once

#include "trace/event.h"

/* Those that a run has relied on, as bits of its EVENT_BOUNDS. */
enum bound {
    BOUND_TIMERS = 1 << 0,
    BOUND_PRINT = 1 << 1,
    BOUND_IO = 1 << 2,
    BOUND_FRAMES = 1 << 3,
    BOUND_MOTION = 1 << 4,
    BOUND_PRESS = 1 << 5,
    BOUND_CPU = 1 << 6,
    BOUND_CLOCK = 1 << 7, /* the program has read the time after computing, and may act on it */
    BOUND_THREADS = 1 << 8,
};

/* In Node; loop/node_stalls.h explains the first four. */
enum {
    TICK_MS = 1,
    OVERSLEEP_MS = 1,
    SLOW_START_MS = 4,
    SLOW_PRINT_MS = 35,
    SLOW_IO_MS = 5, /* how much longer than usual a request can take */
};

/* In the browser. Timers, or replies, that are due this close together can go either way. */
#define TIMER_JITTER (100 * MICROSECOND)
#define REPLY_JITTER MILLISECOND
/* How long a user holds the mouse button down. */
#define PRESS_TIME (80 * MILLISECOND)

/* How long a message takes from one thread to another. */
#define MESSAGE_TIME (50 * MICROSECOND)

/* A worker's script begins from this many times sooner than usual, to this many times later. */
enum {
    START_RANGE = 3
};

/* Computing takes from this many times less than it is supposed to, to this many times more. */
enum {
    CPU_RANGE = 8
};

/*
 * Without --jitter, `check` makes a wait late by up to the base and so many times its own length.
 * A run's delays come to only a few such bounds, so that they leave a generous timeout alone.
 */
enum {
    LATE_BASE_MS = 100,
    LATE_FACTOR = 4,
    LATE_BOUNDS_IN_ALL = 3,
};

/* Less work than this is lost in the other bounds, and makes no race. */
#define LEAST_RACED_WORK MILLISECOND
