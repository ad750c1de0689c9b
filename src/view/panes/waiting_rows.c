#include "view/panes/waiting_rows.h"

#include "explain/chains.h"

enum {
    MOST_FOLDED = 100 /* with more entries than this, each has its own row */
};

struct chain waiting_chain(const struct trace *trace, uint32_t placed, uint32_t moment)
{
    const struct event *event = &trace->events.items[placed];
    const uint32_t resumed = state_resumed_by(trace, event->label);
    const uint32_t last = resumed ? resumed : state_promise_of(trace, event->entry);
    if (lane_is_queue(event->lane) || !state_is_open(trace, last, moment) ||
        world_count(trace, GROUP_WAITING, moment) > MOST_FOLDED)
        return (struct chain){ 0 };
    const struct chain chain = chain_as_told(trace, state_chain(trace, last, moment));
    return resumed && chain.count == 1 ? (struct chain){ 0 } : chain;
}

/* In a deadlock every call stands in the chain of another, so none of those is left out. */
static bool stands_in_for(const struct trace *trace, const struct chain *chain, uint32_t own,
                          uint32_t call, uint32_t moment)
{
    const bool is_ring = chain->is_cut && state_chain(trace, own, moment).count < LONGEST_CHAIN;
    for (size_t i = 0; i < chain->count && !is_ring; i++) {
        if (chain->containers[i] == call && call != own)
            return true;
    }
    return false;
}

/* The hidden jobs of a Promise.all wait on its members, each of which has a row already. */
static bool joins_chain(const struct trace *trace, const struct chain *chain,
                        const struct label *job, uint32_t moment)
{
    for (size_t i = 0; i < chain->count; i++) {
        const struct container *joint =
            container_of(trace, state_awaiter(trace, chain->containers[i], moment));
        if (joint->kind == CONTAINER_PROMISE && joint->source == job->source &&
            joint->line == job->line)
            return true;
    }
    return false;
}

void waiting_rows(const struct trace *trace, uint32_t moment, size_t wanted, struct listing *out)
{
    if (!trace->calls.count || world_count(trace, GROUP_WAITING, moment) > MOST_FOLDED) {
        world_list(trace, GROUP_WAITING, moment, wanted, out);
        return;
    }
    struct chain chains[MOST_FOLDED];
    uint32_t calls[MOST_FOLDED];
    size_t kept = 0;
    world_list(trace, GROUP_WAITING, moment, MOST_FOLDED, out);
    for (size_t i = 0; i < out->count; i++) {
        chains[i] = waiting_chain(trace, out->placed[i], moment);
        calls[i] = state_resumed_by(trace, trace->events.items[out->placed[i]].label);
    }
    for (size_t i = 0; i < out->count; i++) {
        const struct label *label = trace_label(trace, trace->events.items[out->placed[i]].label);
        bool is_folded = false;
        for (size_t other = 0; other < out->count && label->work == WORK_COMBINE && !is_folded;
             other++)
            is_folded = joins_chain(trace, &chains[other], label, moment);
        for (size_t other = 0; other < out->count && calls[i] && !is_folded; other++)
            is_folded = stands_in_for(trace, &chains[other], calls[other], calls[i], moment);
        if (!is_folded)
            out->placed[kept++] = out->placed[i];
    }
    out->total = kept;
    out->count = MIN(kept, wanted);
}
