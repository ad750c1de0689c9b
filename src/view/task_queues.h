/*
 * The queues that stand on the ring, in its order: one for each of Node's phases, and then one for
 * each of a browser's sources of tasks.
 */
#pragma once

#include "trace/world.h"

enum task_queue {
    QUEUE_TIMERS,
    QUEUE_PENDING,
    QUEUE_PREPARE, /* always empty */
    QUEUE_POLL,
    QUEUE_CHECK,
    QUEUE_CLOSE,
    QUEUE_MACROTASKS, /* the same: it heads the next four */
    QUEUE_INPUT,
    QUEUE_TIMER_TASKS,
    QUEUE_NETWORK,
    QUEUE_OTHER_TASKS,
    QUEUE_RENDER,
    QUEUE_IDLE,
    TASK_QUEUE_COUNT
};

enum {
    TASK_QUEUE_ROOM = 64
};

struct task_queue_contents {
    size_t total;      /* at least this many */
    size_t count;      /* listed here */
    size_t first_item; /* of its head, when all queues are listed one after another */
    uint32_t placed[TASK_QUEUE_ROOM];
};

struct task_queues {
    struct task_queue_contents each[TASK_QUEUE_COUNT];
    size_t listed;
};

void task_queues_at(const struct trace *trace, uint32_t event_index, struct task_queues *queues);
/* TASK_QUEUE_COUNT for an entry that is in none of them, and for NULL. */
enum task_queue task_queue_of(const struct trace *trace, const struct event *placed);
