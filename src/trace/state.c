#include "trace/state.h"

static const struct event *last_by(const struct trace *trace, const struct moments *moments,
                                   uint32_t moment)
{
    const size_t count = moments_by(moments, moment);
    return count ? &trace->events.items[moments->items[count - 1]] : NULL;
}

bool state_is_followed(const struct trace *trace, uint32_t moment)
{
    return !trace->values_end || moment < trace->values_end;
}

size_t state_changes(const struct trace *trace, uint32_t slot, uint32_t moment)
{
    return moments_by(&trace_slot(trace, slot)->changes, moment);
}

const struct event *state_of_slot(const struct trace *trace, uint32_t slot, uint32_t moment)
{
    return last_by(trace, &trace_slot(trace, slot)->changes, moment);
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
    return trace_label(trace, world_running_label(trace, moment_of(trace, change)))->scope;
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

bool state_is_open(const struct trace *trace, uint32_t container, uint32_t moment)
{
    const struct container_log *log = trace_container(trace, container);
    return log->started && log->started <= moment && !state_settling(trace, container, moment) &&
           state_is_followed(trace, moment);
}

const struct event *state_settling(const struct trace *trace, uint32_t container, uint32_t moment)
{
    const uint32_t settled = trace_container(trace, container)->settled;
    return settled && settled <= moment ? &trace->events.items[settled] : NULL;
}

uint32_t state_first_awaiter(const struct trace *trace, uint32_t container, uint32_t moment)
{
    const struct moments *needs = &trace_container(trace, container)->needed_by;
    return moments_by(needs, moment) ? trace->events.items[needs->items[0]].number : 0;
}

uint32_t state_awaiter(const struct trace *trace, uint32_t container, uint32_t moment)
{
    vec_each (const uint32_t, need, &trace_container(trace, container)->needed_by) {
        const uint32_t awaiter = trace->events.items[*need].number;
        if (*need <= moment && state_is_open(trace, awaiter, moment))
            return awaiter;
    }
    return 0;
}

static bool is_in_chain(const uint32_t *containers, size_t count, uint32_t container)
{
    while (count && containers[count - 1] != container)
        count--;
    return count > 0;
}

/* Calls that are deadlocked wait for one another in a ring, which is gone round once. */
struct chain state_chain(const struct trace *trace, uint32_t container, uint32_t moment)
{
    uint32_t inner_first[LONGEST_CHAIN];
    struct chain chain = { 0 };
    while (container && !is_in_chain(inner_first, chain.count, container) &&
           chain.count < LONGEST_CHAIN) {
        inner_first[chain.count++] = container;
        container = state_awaiter(trace, container, moment);
    }
    chain.is_cut = container != 0;
    for (size_t i = 0; i < chain.count; i++)
        chain.containers[i] = inner_first[chain.count - 1 - i];
    return chain;
}

const struct event *state_last_await(const struct trace *trace, uint32_t call, uint32_t moment)
{
    return last_by(trace, &trace_container(trace, call)->awaits, moment);
}

const struct event *state_waiting_at(const struct trace *trace, uint32_t call, uint32_t moment)
{
    const struct event *placed = state_last_await(trace, call, moment);
    const bool waits = placed && placed->lane == LANE_WAIT_PROMISE &&
                       world_stay(trace, moment_of(trace, placed))->left > moment;
    return waits ? placed : NULL;
}
