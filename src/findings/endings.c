/* Finds what is wrong with how a run ends: too soon for its work, or long after it. */
#include "findings/detection.h"

#define SHORTEST_DEADLINE (900 * MILLISECOND)

bool findings_is_calm_end(const struct event *event)
{
    return event->kind == EVENT_FINISH &&
           (event->rule == RULE_DONE || event->rule == RULE_DONE_UNREF ||
            event->rule == RULE_PAGE_DONE || event->rule == RULE_EXIT_CALLED ||
            event->rule == RULE_UNSETTLED_AWAIT);
}

static size_t step_that_placed(const struct trace *trace, uint32_t placed)
{
    return world_step_showing(trace, world_first_placed(trace, placed)) - 1;
}

/* A listener is meant to be left. So is a long timer or an old one, which may be a deadline. */
static bool is_work_in_progress(const struct detection *detection, uint32_t placed)
{
    const struct trace *trace = detection->trace;
    const struct event *event = &trace->events.items[placed];
    const struct label *label = trace_label(trace, event->label);
    if (event->lane == LANE_WAIT_POOL || event->lane == LANE_WAIT_WORKER)
        return !str_equal(trace_text(trace, label->api), "fs.close");
    if (event->lane == LANE_WAIT_PROMISE && work_is_await(label->work))
        return !label->internal && !hangs_is_meant(detection, event->label);
    if (event->lane == LANE_WAIT_TIMER && event->value - event->time >= SHORTEST_DEADLINE)
        return false;
    return !label->internal && event->lane != LANE_WAIT_EVENT &&
           (work_is_job(label->work) || label->work == WORK_TICK || label->work == WORK_IMMEDIATE ||
            world_running(trace, world_first_placed(trace, placed)) == detection->callback);
}

static void find_lost_work(struct detection *detection)
{
    const struct trace *trace = detection->trace;
    uint32_t lost = 0;
    for (enum group group = 0; group < GROUP_COUNT; group++) {
        struct listing listing;
        world_list(trace, group, detection->event_index, LISTING_ROOM, &listing);
        for (size_t i = 0; i < listing.count && !lost; i++)
            lost = is_work_in_progress(detection, listing.placed[i]) ? listing.placed[i] : 0;
    }
    if (!lost)
        return;
    const uint32_t id = trace->events.items[lost].label;
    struct finding finding = { .rule = RULE_LOST_WORK,
                               .cause = step_that_placed(trace, lost),
                               .frame = detection->event->frame,
                               .who = { REFERS_TO_LABEL, id } };
    if (trace_label(trace, id)->internal)
        finding.who = (struct reference){ REFERS_TO_TEXT, trace_label(trace, id)->api };
    detection_add(detection, finding);
}

static void report_hangs(struct detection *detection)
{
    const uint32_t first = detection->findings->hangs.items[0];
    detection_add(detection, (struct finding){ .rule = RULE_NEVER_FINISHED,
                                               .cause = step_that_placed(detection->trace, first),
                                               .label = detection->trace->events.items[first].label,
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
static void find_open_handle(struct detection *detection)
{
    const struct trace *trace = detection->trace;
    const uint32_t handle = world_open_handle(trace, detection->event_index);
    uint32_t placed = handle;
    while (placed && !trace_label(trace, trace->events.items[placed].label)->line) {
        const size_t opener = world_running(trace, world_first_placed(trace, placed));
        placed = opener ? trace_callback(trace, opener)->placed : 0;
    }
    const struct label *label = trace_label(trace, handle ? trace->events.items[handle].label : 0);
    if (placed)
        detection_add(detection, (struct finding){ .rule = RULE_NEVER_EXITS,
                                                   .cause = step_that_placed(trace, placed),
                                                   .label = trace->events.items[placed].label,
                                                   .what = { REFERS_TO_TEXT, label->api } });
}

/* An interval that goes on printing is the program's work. In a page, nothing is kept alive. */
static void find_idle_interval(struct detection *detection)
{
    const struct event *output = world_last(detection->trace, EVENT_OUTPUT, detection->event_index);
    const bool is_node = phase_kinds[detection->event->phase] == LIBUV_PHASE;
    const bool serves = world_open_handle(detection->trace, detection->event_index);
    if (is_node && !serves && detection->event->text && output &&
        output->time < detection->event->time / 2)
        detection_add(detection,
                      (struct finding){
                          .rule = RULE_NEVER_EXITS,
                          .cause = detection_line(detection, detection->event->frame, false),
                          .frame = detection->event->frame,
                          .what = { REFERS_TO_TEXT, detection->event->text },
                      });
}

/* The run stops as the page is left, so a late preventDefault() never gets to run. */
static void find_pending_prevention(struct detection *detection)
{
    const struct trace *trace = detection->trace;
    const char *stop = trace_text(trace, detection->event->text);
    struct listing waiting;
    if (!str_equal(stop, "submitting a form") && !str_equal(stop, "leaving the page"))
        return;
    world_list(trace, GROUP_WAITING, detection->event_index, LISTING_ROOM, &waiting);
    for (size_t i = 0; i < waiting.count; i++) {
        const struct event *placed = &trace->events.items[waiting.placed[i]];
        const struct label *label = trace_label(trace, placed->label);
        if (placed->lane != LANE_WAIT_EVENT && label->end &&
            span_contains(detection_file(detection, label->source)->text,
                          (struct span){ label->start, label->end }, "preventDefault"))
            detection_add(detection,
                          (struct finding){ .rule = RULE_PENDING_PREVENT_DEFAULT,
                                            .cause = step_that_placed(trace, waiting.placed[i]),
                                            .label = placed->label });
    }
}

void detect_bad_ending(struct detection *detection)
{
    const enum rule why = detection->event->rule;
    if (detection->event->kind != EVENT_FINISH || detection->event->thread)
        return;
    if (!rule_is_refusal(why))
        hangs_list(detection);
    if (why == RULE_EXIT_CALLED)
        find_lost_work(detection);
    else if (why == RULE_NOT_MODELLED)
        find_pending_prevention(detection);
    else if (why == RULE_REPEATS)
        find_idle_interval(detection);
    else if (why == RULE_KEPT_ALIVE ||
             (why == RULE_AWAITS_REQUEST && has_served_only_itself(detection->trace)))
        find_open_handle(detection);
    else if (detection->findings->hangs.count && findings_is_calm_end(detection->event))
        report_hangs(detection);
}
