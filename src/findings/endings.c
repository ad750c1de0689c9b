/* Finds what is wrong with how a run ends: too soon for its work, or long after it. */
#include "base/pattern.h"
#include "findings/search.h"

bool findings_is_calm_end(const struct event *event)
{
    return event->kind == EVENT_FINISH &&
           (event->rule == RULE_DONE || event->rule == RULE_DONE_UNREF ||
            event->rule == RULE_PAGE_DONE || event->rule == RULE_EXIT_CALLED ||
            event->rule == RULE_UNSETTLED_AWAIT);
}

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
static bool is_left_on_purpose(const struct search *search, uint32_t label)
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

static void list_hangs(const struct search *search)
{
    struct listing left;
    world_list_lane(search->trace, LANE_WAIT_PROMISE, search->event_index, LISTING_ROOM, &left);
    search->findings->has_more_hangs = left.total > left.count;
    for (size_t i = 0; i < left.count; i++) {
        const uint32_t id = search->trace->events.items[left.placed[i]].label;
        const struct label *label = trace_label(search->trace, id);
        if (work_is_await(label->work) && !label->internal && !is_left_on_purpose(search, id))
            vec_push(&search->findings->hangs, left.placed[i]);
    }
}

static size_t step_that_placed(const struct trace *trace, uint32_t placed)
{
    return world_step_showing(trace, world_first_placed(trace, placed)) - 1;
}

/* A timer from earlier may be a deadline, which is meant to be left. So may a listener. */
static bool is_work_in_progress(const struct search *search, uint32_t placed)
{
    const struct trace *trace = search->trace;
    const struct event *event = &trace->events.items[placed];
    const struct label *label = trace_label(trace, event->label);
    if (event->lane == LANE_WAIT_POOL || event->lane == LANE_WAIT_WORKER)
        return !str_equal(trace_text(trace, label->api), "fs.close");
    if (event->lane == LANE_WAIT_PROMISE && work_is_await(label->work))
        return !label->internal && !is_left_on_purpose(search, event->label);
    return !label->internal && event->lane != LANE_WAIT_EVENT &&
           (work_is_job(label->work) || label->work == WORK_TICK || label->work == WORK_IMMEDIATE ||
            world_running(trace, world_first_placed(trace, placed)) == search->callback);
}

static void find_lost_work(struct search *search)
{
    const struct trace *trace = search->trace;
    uint32_t lost = 0;
    for (enum group group = 0; group < GROUP_COUNT; group++) {
        struct listing listing;
        world_list(trace, group, search->event_index, LISTING_ROOM, &listing);
        for (size_t i = 0; i < listing.count && !lost; i++)
            lost = is_work_in_progress(search, listing.placed[i]) ? listing.placed[i] : 0;
    }
    if (!lost)
        return;
    const uint32_t id = trace->events.items[lost].label;
    struct finding finding = { .rule = RULE_LOST_WORK,
                               .cause = step_that_placed(trace, lost),
                               .frame = search->event->frame,
                               .who = { REFERS_TO_LABEL, id } };
    if (trace_label(trace, id)->internal)
        finding.who = (struct reference){ REFERS_TO_TEXT, trace_label(trace, id)->api };
    search_add(search, finding);
}

static void report_hangs(struct search *search)
{
    const uint32_t first = search->findings->hangs.items[0];
    search_add(search, (struct finding){ .rule = RULE_NEVER_FINISHED,
                                         .cause = step_that_placed(search->trace, first),
                                         .label = search->trace->events.items[first].label,
                                         .who = { .kind = REFERS_TO_HANGS } });
}

/* A server is meant to go on listening, unless the program has been its only client. */
static bool has_served_only_itself(const struct trace *trace)
{
    bool has_socket = false;
    vec_each (const struct label, label, &trace->labels)
        has_socket |= str_equal(trace_text(trace, label->api), "socket");
    return has_socket && !trace->requests.count;
}

/* A server that has to look its host up first is opened by a callback of Node's own. */
static void find_open_handle(struct search *search)
{
    const struct trace *trace = search->trace;
    const uint32_t handle = world_open_handle(trace, search->event_index);
    uint32_t placed = handle;
    while (placed && !trace_label(trace, trace->events.items[placed].label)->line) {
        const size_t opener = world_running(trace, world_first_placed(trace, placed));
        placed = opener ? trace_callback(trace, opener)->placed : 0;
    }
    const struct label *label = trace_label(trace, handle ? trace->events.items[handle].label : 0);
    if (placed)
        search_add(search, (struct finding){ .rule = RULE_NEVER_EXITS,
                                             .cause = step_that_placed(trace, placed),
                                             .label = trace->events.items[placed].label,
                                             .what = { REFERS_TO_TEXT, label->api } });
}

/* An interval that goes on printing is the program's work. In a page, nothing is kept alive. */
static void find_idle_interval(struct search *search)
{
    const struct event *output = world_last(search->trace, EVENT_OUTPUT, search->event_index);
    const bool is_node = phase_kinds[search->event->phase] == LIBUV_PHASE;
    const bool serves = world_open_handle(search->trace, search->event_index);
    if (is_node && !serves && search->event->text && output &&
        output->time < search->event->time / 2)
        search_add(search, (struct finding){
                               .rule = RULE_NEVER_EXITS,
                               .cause = search_line(search, search->event->frame, false),
                               .frame = search->event->frame,
                               .what = { REFERS_TO_TEXT, search->event->text },
                           });
}

void detect_bad_ending(struct search *search)
{
    const enum rule why = search->event->rule;
    if (search->event->kind != EVENT_FINISH)
        return;
    if (!rule_is_refusal(why))
        list_hangs(search);
    if (why == RULE_EXIT_CALLED)
        find_lost_work(search);
    else if (why == RULE_REPEATS)
        find_idle_interval(search);
    else if (why == RULE_KEPT_ALIVE ||
             (why == RULE_AWAITS_REQUEST && has_served_only_itself(search->trace)))
        find_open_handle(search);
    else if (search->findings->hangs.count && findings_is_calm_end(search->event))
        report_hangs(search);
}
