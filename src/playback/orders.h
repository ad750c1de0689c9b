/* Every output that a program can give, found by walking its races, fewest deviations first. */
#pragma once

#include "playback/playback.h"

struct race_list {
    struct race_key *items;
    size_t count;
    size_t capacity;
};

struct order {
    struct buf output;
    int status;
    struct race_list races; /* the fewest that must go the unusual way */
};

struct orders {
    VEC(struct order) found; /* the usual one first */
    size_t runs;
    bool cut_short; /* some combinations were not tried */
    struct playback
        stopped; /* the usual run, if a limit stopped it; its trace is otherwise empty */
};

void orders_find(struct orders *orders, struct program *program, const struct scenario *scenario,
                 size_t most_runs);
void orders_free(struct orders *orders);
/* A copy of the scenario, in which exactly these races go the unusual way. */
struct scenario scenario_with_races(const struct scenario *scenario, const struct race_list *races);
