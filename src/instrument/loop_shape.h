/* What can be told about a loop from its text, such as that `while (true) i++` never ends. */
#pragma once

#include "instrument/counting_loop.h"

enum loop_part {
    PART_BODY,
    PART_UPDATE,
    PART_TEST,
    PART_COUNT
};

struct loop_shape {
    uint32_t parent;        /* in the same function */
    bool awaits;            /* for await */
    bool counted;           /* a for loop with a condition and an update */
    bool over_items;        /* for-in or for-of */
    bool constant;          /* its condition is always true */
    bool calls;             /* may run other code */
    bool changes;           /* assigns to something */
    bool counts;            /* has `++`, `+=` or the like */
    bool has_exit;          /* has a break, return or throw */
    bool may_throw;         /* in some later round, though the first rounds did not */
    bool counts_far;        /* counts up through many numbers */
    bool waits;             /* for the clock; see clock_waits.c */
    bool only_counts;       /* counting up to a limit is all that it does */
    bool has_counting_loop; /* it is a counting loop, or contains one */
    bool is_copyable;       /* for when it is hot; see outline_hot.c */
    uint32_t height;        /* how deep loops are nested inside it */
    uint32_t head_cost;     /* of its test and update; see costs.h */
    uint32_t round_site;
    uint32_t first_site; /* of the first statement of its body, plus 1 */
    struct span whole;
    struct span parts[PART_COUNT];  /* each empty if it has none */
    uint32_t ends[PART_COUNT];      /* of the last token of each */
    struct span marks[PART_COUNT];  /* the outline's marks that belong to each */
    struct counting_loop *counting; /* owned; NULL unless it is a counting loop */
};

/* Fills in what can be told from the loop's head. */
void loop_describe(struct loop_shape *loop, TSNode node, const char *text);
/* These add what is learnt from a node in the loop, and from a loop nested in it. */
void loop_add_node(struct loop_shape *loop, TSNode node, const char *text);
void loop_add_inner(struct loop_shape *loop, const struct loop_shape *inner);

/* Whether the loop only passes time, so that its rounds do not get a step each. */
bool loop_is_busy(const struct loop_shape *loop);
/* Whether it can never end, once it has gone round many times. */
bool loop_is_endless(const struct loop_shape *loop);
/* Whether it calls nothing and can end, so that only its first rounds are probed. */
bool loop_is_plain(const struct loop_shape *loop);
