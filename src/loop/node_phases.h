/* What the files of Node's model share. Nothing outside src/loop includes this. */
#pragma once

#include "loop/node.h"

/* What one turn takes, so that a chain of immediates lets timers fall due. */
#define TURN_COST (5 * MICROSECOND)

static inline int64_t node_now_ms(const struct node_loop *node)
{
    return node->loop.now / MILLISECOND;
}

/* Whether ticks or microtasks are queued. */
bool node_has_jobs(const struct node_loop *node);
/* The rule for a callback: `usual`, unless it goes ahead of ticks or microtasks. */
enum rule node_rule_for(const struct node_loop *node, enum rule usual);
void node_enter_phase(struct node_loop *node, enum phase phase, bool has_work);
/* Runs and retires a task, then drains unless it threw. */
void node_run_and_drain(struct node_loop *node, struct task *task, enum rule why);

void node_run_timers(struct node_loop *node);
void node_show_ready_timer(struct node_loop *node, struct node_timer *timer);
/* When the loop must next look at its timers, or NEVER; and the timer it expects, or NULL. */
nanos node_next_timer(const struct node_loop *node, const struct task **timer);
/* Whether that time is still the one of a timer that has left the head of its list. */
bool node_next_timer_is_stale(const struct node_loop *node);
void node_free_timers(struct node_loop *node);

void node_receive(struct loop *loop, struct task *message);
void node_run_poll(struct node_loop *node);
void node_io_arrived(struct node_loop *node, struct task *task);
bool node_has_requests(const struct node_loop *node);
