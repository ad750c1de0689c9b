#include "view/task_queues.h"

enum task_queue task_queue_of(const struct trace *trace, const struct event *placed)
{
    static const enum task_queue by_lane[LANE_COUNT] = {
        [LANE_TIMERS] = QUEUE_TIMERS,      [LANE_PENDING] = QUEUE_PENDING,
        [LANE_POLL] = QUEUE_POLL,          [LANE_CHECK] = QUEUE_CHECK,
        [LANE_CLOSE] = QUEUE_CLOSE,        [LANE_INPUT] = QUEUE_INPUT,
        [LANE_RENDER] = QUEUE_RENDER,      [LANE_USER_BLOCKING] = QUEUE_OTHER_TASKS,
        [LANE_RESUME] = QUEUE_OTHER_TASKS, [LANE_BACKGROUND] = QUEUE_OTHER_TASKS,
        [LANE_IDLE] = QUEUE_IDLE,
    };
    if (!placed || lane_groups[placed->lane] != GROUP_MACROTASKS)
        return TASK_QUEUE_COUNT;
    if (placed->lane != LANE_TASK)
        return by_lane[placed->lane];
    const enum work work = trace_label(trace, placed->label)->work;
    return work == WORK_TIMER ? QUEUE_TIMER_TASKS
           : work == WORK_IO  ? QUEUE_NETWORK
                              : QUEUE_OTHER_TASKS;
}

/* The trace knows a lane's length, but not the sources of the tasks at the back of a long one. */
static void sort_lane(const struct trace *trace, enum lane lane, uint32_t event_index,
                      struct task_queues *queues)
{
    struct listing listing;
    world_list_lane(trace, lane, event_index, TASK_QUEUE_ROOM, &listing);
    for (size_t i = 0; i < listing.count; i++) {
        struct task_queue_contents *queue =
            &queues->each[task_queue_of(trace, &trace->events.items[listing.placed[i]])];
        if (queue->count < TASK_QUEUE_ROOM)
            queue->placed[queue->count++] = listing.placed[i];
        queue->total += 1 + (i == 0 && lane != LANE_TASK ? listing.total - listing.count : 0);
    }
}

void task_queues_at(const struct trace *trace, uint32_t event_index, struct task_queues *queues)
{
    for (enum task_queue queue = 0; queue < TASK_QUEUE_COUNT; queue++)
        queues->each[queue].total = queues->each[queue].count = 0;
    for (enum lane lane = 0; lane < LANE_COUNT; lane++) {
        if (lane_groups[lane] == GROUP_MACROTASKS)
            sort_lane(trace, lane, event_index, queues);
    }
    queues->listed = 0;
    for (enum task_queue queue = 0; queue < TASK_QUEUE_COUNT; queue++) {
        queues->each[queue].first_item = queues->listed;
        queues->listed += queues->each[queue].count;
    }
}
