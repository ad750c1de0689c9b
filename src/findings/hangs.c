/* Tells an await that a run has left by mistake from one that is meant to wait for ever. */
#include "base/pattern.h"
#include "findings/detection.h"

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
static bool is_parked(const struct detection *detection, uint32_t label)
{
    const struct label *rest = trace_label(detection->trace, label);
    const char *text = detection_file(detection, rest->source)->text;
    for (TSNode node = detection_node(detection, rest->source, rest->start);
         !ts_node_is_null(node) && !syntax_is_function(syntax_kind(node));
         node = ts_node_parent(node)) {
        if (is_endless_loop(node, text) && ts_node_is_null(syntax_next(node)))
            return true;
    }
    return false;
}

/* It is, if it is for a parked worker, or its caller has gone on, as after Promise.race. */
bool hangs_is_meant(const struct detection *detection, uint32_t label)
{
    const struct trace *trace = detection->trace;
    const uint32_t end = detection->event_index;
    const struct await_path path = state_await_path(trace, state_resumed_by(trace, label), end);
    const uint32_t root = path.containers[0];
    if (state_is_open(trace, root, end) && state_first_awaiter(trace, root, end) &&
        !state_awaiter(trace, root, end))
        return true;
    for (size_t i = 0; i + 1 < path.count; i++) {
        const struct event *awaited = state_waiting_at(trace, path.containers[i], end);
        if (awaited && is_parked(detection, awaited->label))
            return true;
    }
    return is_parked(detection, label);
}

/* Once calls are no longer followed, nothing tells which await is the loser of a race. */
static bool may_hide_loser(const struct detection *detection, const struct label *label)
{
    const char *api = trace_text(detection->trace, label->api);
    return !state_is_followed(detection->trace, detection->event_index) &&
           (str_equal(api, "Promise.race") || str_equal(api, "Promise.any"));
}

void hangs_list(const struct detection *detection)
{
    const struct trace *trace = detection->trace;
    vec_each (const struct stay, stay, &trace->lanes[LANE_WAIT_PROMISE].stays) {
        const uint32_t id = trace->events.items[stay->entered].label;
        const struct label *label = trace_label(trace, id);
        if (stay->left != STILL_THERE)
            continue;
        if (may_hide_loser(detection, label)) {
            detection->findings->hangs.count = 0;
            return;
        }
        if (work_is_await(label->work) && !label->internal && !hangs_is_meant(detection, id))
            vec_push(&detection->findings->hangs, stay->entered);
    }
}
