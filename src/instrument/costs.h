/*
 * What the program's own text costs on the virtual clock. Only what is written counts, and never
 * what the engine does for it, so the clock is the same whichever probes are in and whichever
 * QuickJS is linked. Built-in functions have their own table, in host/common/built_in_costs.c.
 *
 *     for (const user of users) {
 *       const age = now - user.born;       // ROUND_COST, as the first of the body
 *       total += age;                      // free: it calls nothing and makes nothing
 *       rows.push({ age });                // CALL_COST, SLOW_CALL_COST, ALLOCATION_COST
 *     }
 */
#pragma once

#include "instrument/outline.h"

/* In nanoseconds. docs/time.md states them. */
enum {
    CALL_COST = 4,  /* of a statement that calls, and the free statements near it */
    ROUND_COST = 3, /* of a loop's round, and the free statements in its body */
    COUNTING_ROUND_COST = 1,
    ALLOCATION_COST = 250, /* of an object, array or string, with its share of garbage collection */
    TEMPORARY_COST = 30,   /* of one that initializes a variable, and is mostly short-lived */
    SLOW_CALL_COST = 25,   /* more, for Math.sin or `push` */
    ELEMENT_COST = 20, /* for each item that a built-in goes over, or each pair that it compares */
    PRINT_COST = 7000,
};

/* The first prints are free. Together they take under 1 ms, which would only clutter the clock. */
enum {
    FREE_PRINTS = 100
};

/* What a node adds to the cost of the statement that it is in. */
uint32_t cost_of_node(TSNode node, TSNode parent, const char *text);
/* Whether a call is to `Math`. That schedules and prints nothing, and so needs no probe. */
bool cost_is_of_math(TSNode call, const char *text);
/* What the probe of a site charges, each time that it is reached. */
uint32_t cost_of_site(const struct outline *outline, const struct site *site);
/* What each round costs, in a loop that calls nothing. */
uint32_t cost_of_round(const struct loop_shape *loop);
