/*
 * Every order that a program can give, fewest deviations first: by walking its races, and by trying
 * other seeds, latencies and speeds of computing where they bear on it. `check` makes the same
 * search, and goes on to make timers and I/O late.
 */
#pragma once

#include "playback/failure.h"
#include "trace/bounds.h"

enum {
    SEEDS_TRIED = 100,
    /* A reply is tried from its usual latency over the first to that times the second. */
    QUICKEST_REPLY = 10,
    SLOWEST_REPLY = 200,
};

/* A race, with the code that it is about. */
struct told_race {
    struct race_key key;
    uint32_t line;
    const char *file; /* borrowed; NULL for the main one */
};

NAMED_VEC(told_races, struct told_race);

struct order {
    struct buf output;
    int status;
    struct failure failure;   /* owned */
    struct scenario scenario; /* owned; it differs from the usual one as little as it can */
    struct told_races races;  /* owned: those of the scenario */
};

struct orders {
    VEC(struct order) found; /* the usual one first */
    size_t runs;
    size_t schedules; /* how many of the runs differed in the order of their tasks and prints */
    bool cut_short;   /* some combinations were not tried */
    bool met_most_runs;
    bool text_varies; /* a seed, a speed or a latency changed what was printed, but not its order */
    unsigned bounds;  /* enum bound: those that any run relied on */
    nanos work;       /* that the usual run computes, before --cpu */
    bool varies_cpu;
    bool varies_seed;
    bool varies_latency;
    struct jitter jitter;   /* that the search has varied; otherwise zeroed */
    bool noted[RULE_COUNT]; /* the notes that any run met */
    struct playback
        stopped; /* the usual run, if a limit stopped it; its trace is otherwise empty */

    /* The rest is only for a check. */
    struct order failed;    /* it has --late in place of jitter; zeroed if every run was good */
    struct scenario passed; /* owned: a good order, if `has_passed` */
    bool has_passed;
    bool
        may_wait; /* as for failure_of: the usual run, too, leaves an await as it waits for input */
};

void orders_find(struct orders *orders, struct program *program, const struct scenario *scenario,
                 size_t most_runs);
/* Looks for an order that fails, and a good one. `found` gets only the usual order. */
void orders_check(struct orders *orders, struct program *program, const struct scenario *scenario,
                  size_t most_runs);
/* As playback_start, for a run that failure_of can judge. */
void orders_start_run(struct playback *playback, struct program *program,
                      const struct scenario *scenario, enum detail detail);
void orders_free(struct orders *orders);
