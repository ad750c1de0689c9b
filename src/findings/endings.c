/* Finds what is wrong with how a run ends: too soon for its work, or long after it. */
#include "findings/search.h"

bool findings_is_calm_end(const struct event *event)
{
    return event->kind == EVENT_FINISH &&
           (event->rule == RULE_DONE || event->rule == RULE_DONE_UNREF ||
            event->rule == RULE_PAGE_DONE || event->rule == RULE_EXIT_CALLED ||
            event->rule == RULE_UNSETTLED_AWAIT);
}

/* The loser of a Promise.race had an awaiter, which has gone on without it. */
static bool is_abandoned(const struct trace *trace, uint32_t call, uint32_t event_index)
{
    const uint32_t outermost = state_await_path(trace, call, event_index).containers[0];
    return state_first_awaiter(trace, outermost, event_index) &&
           !state_awaiter(trace, outermost, event_index) && state_is_followed(trace, event_index);
}

void findings_hangs(const struct trace *trace, uint32_t event_index, struct listing *out)
{
    size_t kept = 0;
    out->count = out->total = 0;
    if (findings_is_calm_end(&trace->events.items[event_index]))
        world_list_lane(trace, LANE_WAIT_PROMISE, event_index, LISTING_ROOM, out);
    for (size_t i = 0; i < out->count; i++) {
        const uint32_t id = trace->events.items[out->placed[i]].label;
        if (work_is_await(trace_label(trace, id)->work) && !trace_label(trace, id)->internal &&
            !is_abandoned(trace, state_resumed_by(trace, id), event_index))
            out->placed[kept++] = out->placed[i];
    }
    out->count = kept;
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
        return true;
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
    if (lost)
        search_add(search, (struct finding){
                               .rule = RULE_LOST_WORK,
                               .cause = step_that_placed(trace, lost),
                               .frame = search->event->frame,
                               .who = { REFERS_TO_LABEL, trace->events.items[lost].label },
                           });
}

static void find_hangs(struct search *search)
{
    struct listing hangs;
    findings_hangs(search->trace, search->event_index, &hangs);
    if (hangs.count)
        search_add(search, (struct finding){
                               .rule = RULE_NEVER_FINISHED,
                               .cause = step_that_placed(search->trace, hangs.placed[0]),
                               .label = search->trace->events.items[hangs.placed[0]].label,
                               .who = { REFERS_TO_HANGS, search->event_index },
                           });
}

/* A server is meant to go on listening, unless the program has been its only client. */
static bool has_served_only_itself(const struct trace *trace)
{
    bool has_socket = false;
    vec_each (const struct label, label, &trace->labels)
        has_socket |= str_equal(trace_text(trace, label->api), "socket");
    return has_socket && !trace->requests.count;
}

static void find_open_handle(struct search *search)
{
    const struct trace *trace = search->trace;
    const uint32_t placed = world_open_handle(trace, search->event_index);
    const uint32_t label = trace->events.items[placed].label;
    if (placed)
        search_add(search, (struct finding){
                               .rule = RULE_NEVER_EXITS,
                               .cause = step_that_placed(trace, placed),
                               .label = label,
                               .what = { REFERS_TO_TEXT, trace_label(trace, label)->api },
                           });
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
    if (why == RULE_EXIT_CALLED)
        find_lost_work(search);
    else if (why == RULE_REPEATS)
        find_idle_interval(search);
    else if (why == RULE_KEPT_ALIVE ||
             (why == RULE_AWAITS_REQUEST && has_served_only_itself(search->trace)))
        find_open_handle(search);
    else
        find_hangs(search);
}
