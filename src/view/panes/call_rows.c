#include "view/panes/call_rows.h"

enum {
    MOST_ROWS = 300, /* the latest */
    FEW_CALLS = 10,
};

/* The call that first awaited one, through any promises between them. */
static uint32_t parent_of(const struct trace *trace, uint32_t call, uint32_t event_index)
{
    uint32_t parent = state_first_awaiter(trace, call, event_index);
    for (int hops = 0; container_of(trace, parent)->kind == CONTAINER_PROMISE; hops++)
        parent = hops < LONGEST_AWAIT_PATH ? state_first_awaiter(trace, parent, event_index) : 0;
    return parent;
}

/* Calls past MEASURED_STEPS count only once they start, or the screen would depend on timing. */
static bool has_many_calls(const struct scene *scene)
{
    const struct trace *trace = scene->trace;
    const size_t step = MAX(scene->step, MIN(trace->steps.count, MEASURED_STEPS) - 1);
    return trace->calls.count > FEW_CALLS &&
           trace_container(trace, trace->calls.items[FEW_CALLS])->started <=
               trace->steps.items[step].event;
}

bool call_is_inlined(const struct scene *scene, uint32_t call)
{
    const struct trace *trace = scene->trace;
    const struct container_log *log = trace_container(trace, call);
    const uint32_t awaiter = state_first_awaiter(trace, call, scene->event_index);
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

struct call_tree {
    size_t count;
    uint32_t calls[MOST_ROWS];
    uint32_t parents[MOST_ROWS];
    bool is_placed[MOST_ROWS];
};

static void place(struct call_tree *call_tree, size_t index, int depth, struct call_rows *rows)
{
    call_tree->is_placed[index] = true;
    vec_push(rows, (struct call_row){ call_tree->calls[index], depth });
    for (size_t i = 0; i < call_tree->count; i++) {
        if (!call_tree->is_placed[i] && call_tree->parents[i] == call_tree->calls[index])
            place(call_tree, i, depth + 1, rows);
    }
}

static bool has_parent_in(const struct call_tree *call_tree, size_t index)
{
    for (size_t i = 0; i < call_tree->count && call_tree->parents[index]; i++) {
        if (call_tree->calls[i] == call_tree->parents[index])
            return true;
    }
    return false;
}

struct call_rows call_rows_at(const struct scene *scene)
{
    const struct trace *trace = scene->trace;
    struct call_rows rows = { 0 };
    struct call_tree call_tree = { 0 };
    size_t end = state_is_followed(trace, scene->event_index) ? trace->calls.count : 0;
    while (end && trace_container(trace, trace->calls.items[end - 1])->started > scene->event_index)
        end--;
    for (size_t i = end - MIN(end, MOST_ROWS); i < end; i++) {
        const uint32_t call = trace->calls.items[i];
        if (call_is_inlined(scene, call))
            continue;
        call_tree.calls[call_tree.count] = call;
        call_tree.parents[call_tree.count++] = parent_of(trace, call, scene->event_index);
    }
    /* The second pass is for calls that await one another in a ring. */
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < call_tree.count; i++) {
            if (!call_tree.is_placed[i] && (pass || !has_parent_in(&call_tree, i)))
                place(&call_tree, i, 0, &rows);
        }
    }
    return rows;
}

uint32_t call_selected(const struct scene *scene)
{
    if (scene->view->focus != PANE_CALLS)
        return 0;
    SCOPED struct call_rows rows = call_rows_at(scene);
    return rows.count ? rows.items[MIN(scene->view->selected, rows.count - 1)].call : 0;
}
