/*
 * Tells from a function's text that every call of it goes as the last did: it starts the same
 * functions, whatever the values are, and cannot begin to throw. Only forms that are known to be
 * so are accepted, so any doubt makes it unsteady.
 */
#pragma once

#include "base/map.h"
#include "source/syntax.h"

/* How far a value stays the same from call to call. Each is surer than the one before. */
enum steadiness {
    UNSTEADY,         /* working it out may one day throw, or end the repetition */
    STEADY_ANYTHING,  /* may be printed or stored, but may be null */
    STEADY_PRIMITIVE, /* some number or string */
    STEADY_FIXED,     /* the same value, or a new object of the same kind */
};

/* What is known of a script. Names go by their spelling alone, which errs on the safe side. */
struct steady_script {
    const char *text;
    struct map bindings;   /* from a name: the start of its one function plus 1, or AMBIGUOUS */
    struct map doubts;     /* from a name: how far below STEADY_FIXED it is */
    struct map resolvers;  /* the names that executors give to `resolve` */
    VEC(uint32_t) tickers; /* the starts of the functions that are given to setInterval */
    bool has_learnt;       /* a name has become less sure, so earlier verdicts do not hold */
    bool sets_tasks;       /* a function that was judged schedules more than microtasks */
};

struct started {
    uint32_t *items; /* the starts of functions */
    size_t count;
    size_t capacity;
};

void steady_script_init(struct steady_script *script, const char *text, const TSTree *tree);
void steady_script_free(struct steady_script *script);
/* Judges a function, or a loop's body, and adds the functions that it is sure to call or schedule.
 */
bool is_steady(struct steady_script *script, TSNode code, struct started *started);
