/* What a loop's text tells of how it will run. */
#pragma once

#include "source/syntax.h"

struct loop_shape {
    uint32_t parent; /* in the same function */
    bool awaits;     /* for await */
    bool counted;    /* a for loop with a condition and an update */
    bool finite;     /* over the items of something */
    bool constant;   /* its condition is always true */
    bool calls;      /* may run other code */
    bool changes;    /* assigns to something */
    bool leaves;     /* has a break, return or throw */
    bool tests_by_calling;
    struct span counter; /* both empty, unless counting up to the limit is all that it does */
    struct span limit;
};

/* Sets what the loop's head tells. The walk over its body sets the rest. */
void loop_describe(struct loop_shape *loop, TSNode node, const char *text);

/* A loop that can never end, or one that can wait for the clock. */
bool loop_is_endless(const struct loop_shape *loop);
bool loop_can_spin(const struct loop_shape *loop);
