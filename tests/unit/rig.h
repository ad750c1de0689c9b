/*
 * Runs the scheduler core with no engine. A plan stands in for the program:
 *
 *     timeout(late,10) { tick(t) } job(p)
 *
 * A verb takes a name and perhaps a number, mostly of milliseconds. Braces hold what that callback
 * does when it runs. rig.c has the verbs of both hosts; each test file adds its own.
 *
 * Results are read from the trace. Every run also checks that each callback was at the head of its
 * queue as the screen shows it, and that the loop released every task.
 */
#pragma once

#include "check.h"
#include "loop/browser.h"
#include "loop/node.h"
#include "trace/world.h"

enum {
    RIG_NAME_BYTES = 24,
    RIG_STEP_LIMIT = 5000
};

/* One callback of a plan. */
struct actor {
    union {
        struct task task;
        struct node_timer timer;
        struct browser_task page_task;
    };
    char name[RIG_NAME_BYTES];
    const char *body; /* in the plan */
    int runs;
    bool threw;
};

struct verb {
    const char *name;
    bool creates; /* a new actor; otherwise it is given the latest of that name, or NULL */
    void (*act)(struct actor *actor, double number);
};

/* cmocka runs one test at a time, and the plan's callbacks all need this. */
extern struct rig {
    struct node_loop node;
    struct browser_loop browser;
    struct loop *loop; /* of the host that is running */
    struct trace trace;
    struct race_key unusual; /* the race that the next run takes the other way, if any */
    enum rule stopped;       /* why the core ended the last run, or RULE_NONE */
} rig;

static inline nanos from_ms(double ms)
{
    return (nanos)(ms * (double)MILLISECOND);
}

/* Runs a plan, and gives the names of its callbacks in order. `verbs` ends with an empty one. */
const char *rig_run(enum host_kind host, const struct verb *verbs, const char *plan);
/* As rig_run gave them, but each as "name@ms". */
const char *rig_times(void);
/* The BEGIN event of a callback's first run. */
const struct event *rig_begin(const char *name);
/* How many events of the last run have this kind and rule. */
size_t rig_count(enum event_kind kind, enum rule rule);
/* Makes the next run take the unusual branch of the first race of a kind. */
void rig_deviate(enum rule race);
/* Does what a callback's braces hold. */
void rig_perform(struct actor *actor);
int rig_teardown(void **state);
