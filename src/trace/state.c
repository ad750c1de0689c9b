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

uint32_t state_promise_of(const struct trace *trace, uint32_t entry)
{
    return entry < trace->entry_promises.count ? trace->entry_promises.items[entry] : 0;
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

static bool is_in_path(const uint32_t *containers, size_t count, uint32_t container)
{
    while (count && containers[count - 1] != container)
        count--;
    return count > 0;
}

/* Calls that are deadlocked wait for one another in a ring, which is gone round once. */
struct await_path state_await_path(const struct trace *trace, uint32_t container,
                                   uint32_t event_index)
{
    uint32_t inner_first[LONGEST_AWAIT_PATH];
    struct await_path path = { 0 };
    while (container && !is_in_path(inner_first, path.count, container) &&
           path.count < LONGEST_AWAIT_PATH) {
        inner_first[path.count++] = container;
        container = state_awaiter(trace, container, event_index);
    }
    path.is_cut = container != 0;
    for (size_t i = 0; i < path.count; i++)
        path.containers[i] = inner_first[path.count - 1 - i];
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
