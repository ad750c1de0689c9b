#include "trace/state.h"

static const struct event *last_by(const struct trace *trace,
                                   const struct event_indexes *event_indexes, uint32_t event_index)
{
    const size_t count = events_up_to(event_indexes, event_index);
    return count ? &trace->events.items[event_indexes->items[count - 1]] : NULL;
}

bool state_is_followed(const struct trace *trace, uint32_t event_index)
{
    return !trace->values_end || event_index < trace->values_end;
}

size_t state_changes(const struct trace *trace, uint32_t slot, uint32_t event_index)
{
    return events_up_to(&trace_slot(trace, slot)->changes, event_index);
}

const struct event *state_of_slot(const struct trace *trace, uint32_t slot, uint32_t event_index)
{
    return last_by(trace, &trace_slot(trace, slot)->changes, event_index);
}

bool state_is_write(const struct trace *trace, const struct event *change)
{
    if (change->kind != EVENT_VARIABLE)
        return false;
    if (change->change == CHANGE_FOUND)
        return container_of(trace, trace_slot(trace, change->number)->slot.container)->kind !=
               CONTAINER_OBJECT;
    return change->change != CHANGE_SEEN && change->change != CHANGE_INSIDE;
}

uint32_t state_scope_of(const struct trace *trace, const struct event *change)
{
    if (change->frame)
        return trace_frame(trace, change->frame)->scope;
    return trace_label(trace, world_running_label(trace, index_of_event(trace, change)))->scope;
}

uint32_t state_resumed_by(const struct trace *trace, uint32_t label)
{
    const struct label *rest = trace_label(trace, label);
    return work_is_await(rest->work) ? trace_call_of(trace, rest->scope) : 0;
}

bool state_is_open(const struct trace *trace, uint32_t container, uint32_t event_index)
{
    const struct container_log *log = trace_container(trace, container);
    return log->started && log->started <= event_index &&
           !state_settling(trace, container, event_index) && state_is_followed(trace, event_index);
}

const struct event *state_settling(const struct trace *trace, uint32_t container,
                                   uint32_t event_index)
{
    const uint32_t settled = trace_container(trace, container)->settled;
    return settled && settled <= event_index ? &trace->events.items[settled] : NULL;
}

uint32_t state_first_awaiter(const struct trace *trace, uint32_t container, uint32_t event_index)
{
    const struct event_indexes *needs = &trace_container(trace, container)->needed_by;
    return events_up_to(needs, event_index) ? trace->events.items[needs->items[0]].number : 0;
}

uint32_t state_awaiter(const struct trace *trace, uint32_t container, uint32_t event_index)
{
    vec_each (const uint32_t, need, &trace_container(trace, container)->needed_by) {
        const uint32_t awaiter = trace->events.items[*need].number;
        if (*need <= event_index && state_is_open(trace, awaiter, event_index))
            return awaiter;
    }
    return 0;
}

bool await_path_has(const struct await_path *path, uint32_t container)
{
    size_t count = path->count;
    while (count && path->containers[count - 1] != container)
        count--;
    return count > 0;
}

/* Calls that are deadlocked wait for one another in a ring, which is gone round once. */
struct await_path state_await_path(const struct trace *trace, uint32_t container,
                                   uint32_t event_index)
{
    struct await_path path = { 0 };
    while (container && !await_path_has(&path, container) && path.count < LONGEST_AWAIT_PATH) {
        memmove(path.containers + 1, path.containers, path.count++ * sizeof(container));
        path.containers[0] = container;
        container = state_awaiter(trace, container, event_index);
    }
    path.is_cut = container != 0;
    return path;
}

const struct event *state_last_await(const struct trace *trace, uint32_t call, uint32_t event_index)
{
    return last_by(trace, &trace_container(trace, call)->awaits, event_index);
}

const struct event *state_waiting_at(const struct trace *trace, uint32_t call, uint32_t event_index)
{
    const struct event *placed = state_last_await(trace, call, event_index);
    const bool waits = placed && placed->lane == LANE_WAIT_PROMISE &&
                       world_stay(trace, index_of_event(trace, placed))->left > event_index;
    return waits ? placed : NULL;
}
