/* What Node's timers and their races share. Nothing outside src/loop includes this. */
#pragma once

#include "loop/node_phases.h"

#include <math.h>

struct timer_list {
    struct heap_node expiry; /* in milliseconds; in the heap while the list has timers */
    struct queue timers;
    uint64_t ran_in; /* the last timers phase that left timers in it */
};

static inline struct timer_list *list_of(const struct heap_node *node)
{
    return node ? OWNER_OF(node, struct timer_list, expiry) : NULL;
}

static inline struct node_timer *timer_of(struct task *task)
{
    return task ? OWNER_OF(task, struct node_timer, task) : NULL;
}

static inline struct node_timer *head_of(const struct timer_list *list)
{
    return list ? timer_of(list->timers.first) : NULL;
}

static inline double duration_of(const struct node_loop *node, const struct node_timer *timer)
{
    return node->traits->fractional_lists ? timer->delay_ms : trunc(timer->delay_ms);
}

static inline int64_t due_ms(const struct node_loop *node, const struct node_timer *timer)
{
    return timer->start.ms + (int64_t)ceil(duration_of(node, timer)) +
           timer->task.late / MILLISECOND;
}

struct reading node_read_clock(struct node_loop *node);
/* Moves the timers, the phase's reading and the clock as a stall in the past would have. */
void node_timers_delay(struct node_loop *node, const struct delay *delay);

/*
 * Each is true when the run has chosen a stall, so that which timers are due has changed.
 * The first asks whether the phase began so late that another timer is due: the head of `list` or,
 * given NULL, of any list.
 */
bool node_race_late_phase(struct node_loop *node, const struct timer_list *list);
/* Whether a timer that is about to run was set so late that other work goes first. */
bool node_race_late_timer(struct node_loop *node, struct node_timer *timer);
/* To be called as a timer starts to run. */
void node_race_note_run(struct node_loop *node, const struct node_timer *timer);
