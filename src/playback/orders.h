/*
 * Every order that a program can give, fewest deviations first: by walking its races, and by trying
 * other seeds and latencies where it uses them.
 */
#pragma once

#include "playback/playback.h"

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

struct told_races {
    struct told_race *items;
    size_t count;
    size_t capacity;
};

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
    bool text_varies; /* a seed or a latency changed what was printed, but not its order */
    bool waits;       /* the usual run takes time, so a stall could matter */
    bool varies_seed;
    bool varies_latency;
    bool noted[RULE_COUNT]; /* the notes that any run met */
    struct playback
        stopped; /* the usual run, if a limit stopped it; its trace is otherwise empty */
};

void orders_find(struct orders *orders, struct program *program, const struct scenario *scenario,
                 size_t most_runs);
void orders_free(struct orders *orders);
