/* Finds a timer, a request, an input or a frame that was ready, and had to wait for the stack. */
#include "findings/detection.h"

#define LONG_WAIT (50 * MILLISECOND)
/* A request takes several turns of the loop, so shorter holds can add up to a long wait. */
#define SHORTEST_HOLD (20 * MILLISECOND)

enum {
    HOLDS_SEARCHED = 64
};

static nanos duration_of(const struct detection *detection, size_t callback)
{
    return world_end_time(detection->trace, callback, detection->step) -
           trace_callback_event(detection->trace, callback)->time;
}

static bool is_job_or_tick(enum work work)
{
    return work_is_job(work) || work == WORK_TICK;
}

/* Work of the runtime's own has no deadline, unless the program or a user waits for it. */
static bool is_expected_on_time(const struct detection *detection, const struct label *label)
{
    const enum work work = label->work;
    if (trace_callback(detection->trace, detection->callback)->request)
        return true;
    return work == WORK_INPUT || work == WORK_TYPING || work == WORK_FRAME ||
           (work == WORK_TIMER && label->line);
}

/* A callback goes by the request that it works for, if any. */
static struct reference name_of(const struct trace *trace, size_t callback)
{
    const uint32_t request = trace_callback(trace, callback)->request;
    return request ? (struct reference){ REFERS_TO_TEXT, request }
                   : (struct reference){ REFERS_TO_LABEL, trace_label_id(trace, callback) };
}

static bool is_same_name(const struct trace *trace, size_t one, size_t other)
{
    const struct reference a = name_of(trace, one);
    const struct reference b = name_of(trace, other);
    return a.kind == b.kind && a.id == b.id;
}

/* Returns whether any hold has kept it waiting since it was ready. */
static bool add_holds(const struct detection *detection, nanos ready, struct delay *wait)
{
    const struct trace *trace = detection->trace;
    const size_t count = detection->findings->holds.count;
    const nanos before = wait->time;
    for (size_t i = count; i > 0 && count - i < HOLDS_SEARCHED; i--) {
        const struct hold *hold = &detection->findings->holds.items[i - 1];
        const nanos held = hold->ended - MAX(hold->began, ready);
        if (held <= 0 ||
            (wait->request && wait->request == trace_callback(trace, hold->longest)->request))
            continue;
        wait->has_others |= wait->time && !is_same_name(trace, hold->longest, wait->hold.longest);
        wait->time += held;
        if (held > wait->longest) {
            wait->longest = held;
            wait->hold = *hold;
        }
    }
    return wait->time > before;
}

static struct delay *wait_of_request(struct findings *findings, uint32_t request)
{
    vec_each (struct delay, wait, &findings->requests) {
        if (wait->request == request)
            return wait;
    }
    vec_push(&findings->requests, (struct delay){ .request = request });
    return vec_last(&findings->requests);
}

static void find_blocker(struct detection *detection, nanos ready)
{
    const struct trace *trace = detection->trace;
    const uint32_t request = trace_callback(trace, detection->callback)->request;
    struct delay own = { 0 };
    struct delay *wait = request ? wait_of_request(detection->findings, request) : &own;
    /* Two callbacks of a request that wait at the same time are only one wait. */
    const bool is_held = add_holds(detection, MAX(ready, wait->counted_to), wait);
    wait->counted_to = detection->event->time;
    if (!is_held || (request ? wait->time : wait->longest) < LONG_WAIT ||
        world_was_answered(trace, request, detection->callback))
        return;
    const size_t blocker = wait->hold.longest;
    const size_t cause = world_halfway(trace, blocker, detection->step);
    struct finding finding = { .rule = RULE_BLOCKED,
                               .cause = cause,
                               .frame = trace->steps.items[cause].frame,
                               .who = name_of(trace, detection->callback),
                               .what = { REFERS_TO_BLOCKER, (uint32_t)blocker },
                               .time = request ? wait->time : detection->event->time - ready };
    if (wait->has_others) {
        finding.rule = RULE_BLOCKED_BY_MANY;
        finding.what = name_of(trace, blocker);
    } else if (duration_of(detection, blocker) < (wait->hold.ended - wait->hold.began) / 2) {
        finding.rule = RULE_BLOCKED_BY_JOBS;
    }
    detection_add(detection, finding);
}

/* A paint is due from the first change to the page since the last one. */
static nanos time_of_first_change(const struct detection *detection)
{
    const struct trace *trace = detection->trace;
    const struct event *paint = world_last(trace, EVENT_PAINT, detection->event_index);
    const size_t painted = paint ? world_seen(trace, EVENT_DIRTY, index_of_event(trace, paint)) : 0;
    return painted < world_seen(trace, EVENT_DIRTY, detection->event_index)
               ? trace_nth(trace, EVENT_DIRTY, painted)->time
               : detection->event->time;
}

void detect_blocking(struct detection *detection)
{
    struct hold *current = &detection->findings->current;
    /* Long work is what a worker is for. */
    if (detection->trace->thread)
        return;
    if (detection->event->kind == EVENT_END) {
        current->ended = detection->event->time;
        if (!current->longest ||
            duration_of(detection, detection->callback) > duration_of(detection, current->longest))
            current->longest = detection->callback;
    }
    if (detection->event->kind != EVENT_BEGIN)
        return;
    const struct label *label = trace_label(detection->trace, detection->event->label);
    const uint32_t placed = trace_callback(detection->trace, detection->callback)->placed;
    if (is_job_or_tick(label->work))
        return;
    if (current->ended - current->began >= SHORTEST_HOLD)
        vec_push(&detection->findings->holds, *current);
    *current = (struct hold){ .began = detection->event->time };
    /* The listeners of one event share an entry, and only the first of them has waited for it. */
    if (label->work == WORK_RENDER)
        find_blocker(detection, time_of_first_change(detection));
    else if (placed && detection->findings->holds.count && is_expected_on_time(detection, label) &&
             world_stay(detection->trace, placed)->left == detection->event_index)
        find_blocker(detection, world_ready_time(detection->trace, placed));
}
