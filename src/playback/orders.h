/*
 * Every order that a program can give, fewest deviations first: by walking its races, and by trying
 * other seeds, latencies and speeds of computing where they bear on it.
 */
#pragma once

#include "playback/playback.h"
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
    struct scenario scenario; /* owned; it differs from the usual one as little as it can */
    struct told_races races;  /* owned: those of the scenario */
};

struct orders {
    VEC(struct order) found; /* the usual one first */
    size_t runs;
    bool cut_short; /* some combinations were not tried */
    bool met_most_runs;
    bool text_varies; /* a seed, a speed or a latency changed what was printed, but not its order */
    unsigned bounds;  /* enum bound: those that any run relied on */
    nanos work;       /* that the usual run computes, before --cpu */
    bool varies_cpu;
    bool varies_seed;
    bool varies_latency;
    bool noted[RULE_COUNT]; /* the notes that any run met */
    struct playback
        stopped; /* the usual run, if a limit stopped it; its trace is otherwise empty */
};

void orders_find(struct orders *orders, struct program *program, const struct scenario *scenario,
                 size_t most_runs);
void orders_free(struct orders *orders);
