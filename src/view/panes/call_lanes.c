#include "view/panes/call_lanes.h"

enum {
    MOST_LANES = 300, /* the latest */
    FEW_CALLS = 10,
};

/* The call that first awaited one, through any promises between them. */
static uint32_t parent_of(const struct trace *trace, uint32_t call, uint32_t moment)
{
    uint32_t parent = state_first_awaiter(trace, call, moment);
    for (int hops = 0; container_of(trace, parent)->kind == CONTAINER_PROMISE; hops++)
        parent = hops < LONGEST_CHAIN ? state_first_awaiter(trace, parent, moment) : 0;
    return parent;
}

/* Calls past the survey count only once they start, or a screen would depend on what is recorded.
 */
static bool has_many_calls(const struct scene *scene)
{
    const struct trace *trace = scene->trace;
    const size_t step = MAX(scene->step, MIN(trace->steps.count, MEASURED_STEPS) - 1);
    return trace->calls.count > FEW_CALLS &&
           trace_container(trace, trace->calls.items[FEW_CALLS])->started <=
               trace->steps.items[step].event;
}

bool call_is_inlaid(const struct scene *scene, uint32_t call)
{
    const struct trace *trace = scene->trace;
    const struct container_log *log = trace_container(trace, call);
    const uint32_t awaiter = state_first_awaiter(trace, call, scene->moment);
    if (!has_many_calls(scene) || log->awaits.count || log->needs.count != 1 || !awaiter ||
        container_of(trace, awaiter)->kind == CONTAINER_PROMISE)
        return false;
    const struct event *events = trace->events.items;
    const struct container_log *promise =
        trace_container(trace, (uint32_t)events[log->needs.items[0]].value);
    const bool is_bare = !promise->needs.count || events[promise->needs.items[0]].entry;
    /* One that began before it was awaited has run beside something else. */
    const size_t awaited = world_step_showing(trace, log->needed_by.items[0]);
    const uint32_t await = trace->steps.items[awaited - 1].statement;
    const uint32_t before = trace->steps.items[world_step_showing(trace, log->started)].statement;
    return promise->container.kind == CONTAINER_PROMISE && is_bare && await == before;
}

struct family {
    size_t count;
    uint32_t calls[MOST_LANES];
    uint32_t parents[MOST_LANES];
    bool is_placed[MOST_LANES];
};

static void place(struct family *family, size_t index, int depth, struct call_lanes *lanes)
{
    family->is_placed[index] = true;
    vec_push(lanes, (struct call_lane){ family->calls[index], depth });
    for (size_t i = 0; i < family->count; i++) {
        if (!family->is_placed[i] && family->parents[i] == family->calls[index])
            place(family, i, depth + 1, lanes);
    }
}

static bool has_parent_in(const struct family *family, size_t index)
{
    for (size_t i = 0; i < family->count && family->parents[index]; i++) {
        if (family->calls[i] == family->parents[index])
            return true;
    }
    return false;
}

struct call_lanes call_lanes_at(const struct scene *scene)
{
    const struct trace *trace = scene->trace;
    struct call_lanes lanes = { 0 };
    struct family family = { 0 };
    size_t end = state_is_followed(trace, scene->moment) ? trace->calls.count : 0;
    while (end && trace_container(trace, trace->calls.items[end - 1])->started > scene->moment)
        end--;
    for (size_t i = end - MIN(end, MOST_LANES); i < end; i++) {
        const uint32_t call = trace->calls.items[i];
        if (call_is_inlaid(scene, call))
            continue;
        family.calls[family.count] = call;
        family.parents[family.count++] = parent_of(trace, call, scene->moment);
    }
    /* The second pass is for calls that await one another in a ring. */
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < family.count; i++) {
            if (!family.is_placed[i] && (pass || !has_parent_in(&family, i)))
                place(&family, i, 0, &lanes);
        }
    }
    return lanes;
}

uint32_t call_selected(const struct scene *scene)
{
    if (scene->view->focus != PANE_CALLS)
        return 0;
    struct call_lanes lanes = call_lanes_at(scene);
    const uint32_t call =
        lanes.count ? lanes.items[MIN(scene->view->selected, lanes.count - 1)].call : 0;
    vec_free(&lanes);
    return call;
}
