/* Tells an await that a run has left by mistake from one that is meant to wait for ever. */
#include "base/pattern.h"
#include "findings/search.h"

/* `while (true)` and `while (running)` are, but `while (jobs.length)` has work left. */
static bool is_endless_loop(TSNode node, const char *text)
{
    const TSNode condition = syntax_field(node, "condition");
    if (syntax_kind(node) == NODE_WHILE) {
        SCOPED char *test = mem_copy(text + span_of(condition).start,
                                     span_of(condition).end - span_of(condition).start);
        return pattern_find("^\\(!?[[:alnum:]_$#.]+\\)$", test, NULL) && !strstr(test, ".length") &&
               !strstr(test, ".size");
    }
    if (syntax_kind(node) == NODE_FOR)
        return syntax_kind(condition) == NODE_EMPTY;
    return syntax_kind(node) == NODE_FOR_IN && syntax_has_token(node, "await");
}

/* Whether an await is in an endless loop that has nothing after it, as that of a worker is. */
static bool is_parked(const struct search *search, uint32_t label)
{
    const struct label *rest = trace_label(search->trace, label);
    const char *text = search_file(search, rest->source)->text;
    for (TSNode node = search_node(search, rest->source, rest->start);
         !ts_node_is_null(node) && !syntax_is_function(syntax_kind(node));
         node = ts_node_parent(node)) {
        if (is_endless_loop(node, text) && ts_node_is_null(syntax_next(node)))
            return true;
    }
    return false;
}

/* It is, if it is for a parked worker, or its caller has gone on, as after Promise.race. */
bool hangs_is_meant(const struct search *search, uint32_t label)
{
    const struct trace *trace = search->trace;
    const uint32_t end = search->event_index;
    const struct await_path path = state_await_path(trace, state_resumed_by(trace, label), end);
    const uint32_t root = path.containers[0];
    if (state_is_open(trace, root, end) && state_first_awaiter(trace, root, end) &&
        !state_awaiter(trace, root, end))
        return true;
    for (size_t i = 0; i + 1 < path.count; i++) {
        const struct event *awaited = state_waiting_at(trace, path.containers[i], end);
        if (awaited && is_parked(search, awaited->label))
            return true;
    }
    return is_parked(search, label);
}

void hangs_list(const struct search *search)
{
    struct listing left;
    world_list_lane(search->trace, LANE_WAIT_PROMISE, search->event_index, LISTING_ROOM, &left);
    search->findings->has_more_hangs = left.total > left.count;
    for (size_t i = 0; i < left.count; i++) {
        const uint32_t id = search->trace->events.items[left.placed[i]].label;
        const struct label *label = trace_label(search->trace, id);
        if (work_is_await(label->work) && !label->internal && !hangs_is_meant(search, id))
            vec_push(&search->findings->hangs, left.placed[i]);
    }
}
