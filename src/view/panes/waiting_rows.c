#include "view/panes/waiting_rows.h"

#include "explain/await_paths.h"

enum {
    MOST_FOLDED = 100 /* with more entries than this, each has its own row */
};

struct await_path waiting_await_path(const struct trace *trace, uint32_t placed,
                                     uint32_t event_index)
{
    const struct event *event = &trace->events.items[placed];
    const uint32_t resumed = state_resumed_by(trace, event->label);
    const uint32_t last = resumed ? resumed : trace_entry(trace, event->entry)->promise;
    if (lane_is_queue(event->lane) || !state_is_open(trace, last, event_index) ||
        world_count(trace, GROUP_WAITING, event_index) > MOST_FOLDED)
        return (struct await_path){ 0 };
    const struct await_path path =
        await_path_trimmed(trace, state_await_path(trace, last, event_index));
    return resumed && path.count == 1 ? (struct await_path){ 0 } : path;
}

/* In a deadlock every call is in the path of another, so none of those is left out. */
static bool stands_in_for(const struct trace *trace, const struct await_path *path, uint32_t own,
                          uint32_t call, uint32_t event_index)
{
    const bool is_ring =
        path->is_cut && state_await_path(trace, own, event_index).count < LONGEST_AWAIT_PATH;
    return !is_ring && call != own && await_path_has(path, call);
}

/* The hidden jobs of a Promise.all wait on its members, each of which has a row already. */
static bool joins_path(const struct trace *trace, const struct await_path *path,
                       const struct label *job, uint32_t event_index)
{
    for (size_t i = 0; i < path->count; i++) {
        const struct container *joint =
            container_of(trace, state_awaiter(trace, path->containers[i], event_index));
        if (joint->kind == CONTAINER_PROMISE && joint->source == job->source &&
            joint->line == job->line)
            return true;
    }
    return false;
}

void waiting_rows(const struct trace *trace, uint32_t event_index, size_t wanted,
                  struct listing *out)
{
    if (!trace->calls.count || world_count(trace, GROUP_WAITING, event_index) > MOST_FOLDED) {
        world_list(trace, GROUP_WAITING, event_index, wanted, out);
        return;
    }
    struct await_path paths[MOST_FOLDED];
    uint32_t calls[MOST_FOLDED];
    size_t kept = 0;
    world_list(trace, GROUP_WAITING, event_index, MOST_FOLDED, out);
    for (size_t i = 0; i < out->count; i++) {
        paths[i] = waiting_await_path(trace, out->placed[i], event_index);
        calls[i] = state_resumed_by(trace, trace->events.items[out->placed[i]].label);
    }
    for (size_t i = 0; i < out->count; i++) {
        const struct label *label = trace_label(trace, trace->events.items[out->placed[i]].label);
        bool is_folded = false;
        for (size_t other = 0; other < out->count && label->work == WORK_COMBINE && !is_folded;
             other++)
            is_folded = joins_path(trace, &paths[other], label, event_index);
        for (size_t other = 0; other < out->count && calls[i] && !is_folded; other++)
            is_folded = stands_in_for(trace, &paths[other], calls[other], calls[i], event_index);
        if (!is_folded)
            out->placed[kept++] = out->placed[i];
    }
    out->total = kept;
    out->count = MIN(kept, wanted);
}
