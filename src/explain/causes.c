#include "explain/causes.h"

#include "explain/names.h"
#include "explain/narrate.h"
#include "explain/words.h"
#include "trace/world.h"

enum {
    NAME_COLS = 24,
    NAMED_RIVALS = 3
};

static uint32_t placed_of(const struct trace *trace, struct cause_subject subject)
{
    return subject.callback ? trace_callback(trace, subject.callback)->placed : subject.placed;
}

static uint32_t label_of(const struct trace *trace, struct cause_subject subject)
{
    return subject.callback ? trace_label_id(trace, subject.callback)
                            : trace->events.items[subject.placed].label;
}

/* The callback that was running at an event, or else the last before it. */
static size_t callback_by(const struct trace *trace, uint32_t event_index)
{
    return trace->steps.items[world_step_showing(trace, event_index) - 1].callback;
}

static struct position position_of(const struct trace *trace, uint32_t frame)
{
    return (struct position){ trace_frame(trace, frame)->source, trace_frame(trace, frame)->line };
}

/* `from` is a RECEIVE, or a worker's START. Each names a step of another thread. */
static struct link link_across(const struct playback *own, const struct event *from,
                               size_t *callback)
{
    const struct playback *thread = run_thread(run_main(own), from->number);
    const struct trace *trace = &thread->trace;
    const size_t step = (size_t)from->value;
    struct link link = { N_("was posted at line {line} by {who}, on {what}"), 0,
                         position_of(&own->trace, from->frame), step, thread };
    *callback = trace->steps.items[step].callback;
    link.label = trace_label_id(trace, *callback);
    if (from->kind == EVENT_START)
        link.template = N_("was started by {who}, on {what}");
    else if (trace_step_event(trace, step)->kind == EVENT_FINISH)
        link.template =
            link.label ? N_("came as {what} ended, after {who}") : N_("came as {what} ended");
    else if (!link.label)
        link.template = N_("came from {what}");
    return link;
}

/* A job is caused by what settled its promise; anything else by what first scheduled it. */
static struct link link_behind(const struct trace *trace, uint32_t placed, size_t *callback)
{
    const uint32_t origin = world_first_placed(trace, placed);
    const bool settled = origin != placed && trace->events.items[origin].lane == LANE_WAIT_PROMISE;
    const uint32_t event_index = settled ? placed : origin;
    const struct event *event = &trace->events.items[event_index];
    const struct label *label = trace_label(trace, event->label);
    if ((label->work == WORK_INPUT && label->internal) || label->work == WORK_CONNECTION) {
        *callback = 0;
        return (struct link){ label->work == WORK_INPUT ? N_("came from the user: {who}")
                                                        : N_("came from a client"),
                              event->label, .step = world_step_showing(trace, placed) };
    }
    /* What is queued before any script has run is caused by loading the page. */
    *callback = callback_by(trace, event_index);
    const bool has_line = trace_frame(trace, event->frame)->line;
    const char *template =
        has_line ? N_("was scheduled at line {line} by {who}") : N_("was scheduled by {who}");
    if (settled)
        template = N_("was queued when {who} settled its promise");
    else if (!world_running(trace, event_index))
        template = N_("came after {who}");
    else if (lane_is_queue(event->lane))
        template = has_line ? N_("was queued at line {line} by {who}") : N_("was queued by {who}");
    return (struct link){ template, trace_label_id(trace, *callback),
                          position_of(trace, event->frame),
                          .step = world_step_showing(trace, event_index) };
}

static void add_link(struct causes *causes, struct link link)
{
    if (causes->count == MOST_LINKS) {
        causes->count--;
        link.template = N_("goes back, through many more, to {who}");
    }
    causes->links[causes->count++] = link;
}

/* What has caused a subject, and in `cause` its callback. The template is NULL if nothing has. */
static struct link link_to(const struct playback *thread, struct cause_subject subject,
                           size_t *cause)
{
    const struct trace *trace = &thread->trace;
    const uint32_t placed = placed_of(trace, subject);
    const uint32_t message = trace_entry(trace, trace->events.items[placed].entry)->message;
    struct link link = { 0 };
    *cause = 0;
    if (trace_label(trace, label_of(trace, subject))->work == WORK_SCRIPT)
        return trace->thread ? link_across(thread, trace_step_event(trace, 0), cause) : link;
    if (message)
        return link_across(thread, &trace->events.items[message], cause);
    if (placed)
        link = link_behind(trace, placed, cause);
    else if ((*cause = subject.callback - 1))
        link = (struct link){ N_("came after {who}"), trace_label_id(trace, *cause),
                              .step = trace_callback(trace, *cause)->begin };
    link.thread = thread;
    return link;
}

void causes_of(const struct playback *thread, struct cause_subject subject, struct causes *causes)
{
    const struct trace *trace = &thread->trace;
    const size_t step = subject.callback ? trace_callback(trace, subject.callback)->begin
                                         : world_step_showing(trace, subject.placed);
    causes->count = 0;
    add_link(causes,
             (struct link){ "{Who}", label_of(trace, subject), .step = step, .thread = thread });
    do {
        size_t cause;
        struct link link = link_to(thread, subject, &cause);
        if (link.template)
            add_link(causes, link);
        /* What a worker says before its script has begun goes back to its start. */
        if (link.template && !link.label && link.thread != thread && link.thread->trace.thread) {
            link = link_across(link.thread, trace_step_event(&link.thread->trace, 0), &cause);
            add_link(causes, link);
        }
        thread = link.thread;
        subject = (struct cause_subject){ .callback = cause };
    } while (subject.callback);
}

void causes_say_link(const struct link *link, struct buf *out)
{
    const struct trace *trace = &link->thread->trace;
    SCOPED struct buf name = { 0 };
    SCOPED struct buf thread = { 0 };
    if (link->label)
        name_in_words(trace, link->label, NAME_COLS, &name);
    thread_name_in_words(trace->thread, &thread);
    say(out, link->template, .who = link->label ? buf_text(&name) : _("the page's markup"),
        .what = thread.bytes, .line = link->where.line,
        .file = name_of_file(trace, link->where.source));
}

/* "Behind after await x" would not read, so the rest of a function is put in words. */
static void list_rival(const struct trace *trace, const struct event *rival, size_t index,
                       struct buf *list)
{
    if (index < NAMED_RIVALS) {
        buf_puts(list, index ? _(", ") : "");
        const struct label *label = trace_label(trace, rival->label);
        (work_is_await(label->work) && !label->name ? name_in_words : name_briefly)(
            trace, rival->label, NAME_COLS, list);
        name_request(trace, rival, list);
    }
}

static void end_list(size_t rivals, struct buf *list)
{
    if (rivals > NAMED_RIVALS)
        say(list, N_(" and {n} more"), .n = (int64_t)(rivals - NAMED_RIVALS));
}

/* The first of the callbacks that ran between one's becoming ready and its start. */
static size_t first_rival(const struct trace *trace, size_t callback, uint32_t placed, nanos ready)
{
    const size_t running = world_running(trace, placed);
    size_t first = running ? running : callback_by(trace, placed) + 1;
    while (first > 1 && first <= callback &&
           trace_step_event(trace, trace_callback(trace, first - 1)->end)->time > ready)
        first--;
    return first;
}

static void say_wait_for_worker(const struct trace *trace, uint32_t placed, struct buf *out)
{
    const struct event *events = trace->events.items;
    const struct event *first = &events[placed ? world_first_placed(trace, placed) : 0];
    if (!placed || first->lane != LANE_WAIT_WORKER)
        return;
    const uint32_t started = world_stay(trace, index_of_event(trace, first))->left;
    say(out, N_("All the pool's threads were busy, so its job waited {time} for one. "),
        .time = events[started].time - first->time);
}

static void say_past_wait(const struct trace *trace, size_t callback, struct buf *out)
{
    const uint32_t placed = trace_callback(trace, callback)->placed;
    const nanos began = trace_callback_event(trace, callback)->time;
    const nanos ready = placed ? world_ready_time(trace, placed) : began;
    const size_t first = placed ? first_rival(trace, callback, placed, ready) : callback;
    SCOPED struct buf list = { 0 };
    for (size_t i = first; i < MIN(callback, first + NAMED_RIVALS); i++)
        list_rival(trace, trace_callback_event(trace, i), i - first, &list);
    end_list(callback - first, &list);
    say_wait_for_worker(trace, placed, out);
    const uint32_t message = trace_entry(trace, trace->events.items[placed].entry)->message;
    if (message && trace->events.items[message].held_ms)
        say(out, N_("The message waited {time} for its port to open. "),
            .time = trace->events.items[message].held_ms * MILLISECOND);
    const char *template = began - ready >= MILLISECOND / 2
                               ? N_("Once ready, it waited {time} behind {what}.")
                               : N_("Once ready, it waited behind {what}.");
    say(out, list.length ? template : N_("It ran as soon as it was ready."),
        .what = buf_text(&list), .time = began - ready);

    const struct event *race = world_race_ahead(trace, trace_callback(trace, callback)->begin - 1);
    if (race) {
        buf_puts(out, _(" It was a race, and here "));
        narrate_choice(trace, race, race->number, out);
        buf_puts(out, _("."));
    }
}

static void say_present_wait(const struct trace *trace, uint32_t placed, uint32_t event_index,
                             struct buf *out)
{
    const enum group own = lane_groups[trace->events.items[placed].lane];
    SCOPED struct buf list = { 0 };
    size_t rivals = 0;
    bool is_past_own = own == GROUP_WAITING;
    for (size_t i = 0; i < COUNT_OF(queue_groups) && !is_past_own; i++) {
        struct listing listing;
        world_list(trace, queue_groups[i], event_index, LISTING_ROOM, &listing);
        size_t ahead = 0;
        for (; ahead < listing.count && listing.placed[ahead] != placed; ahead++)
            list_rival(trace, &trace->events.items[listing.placed[ahead]], rivals + ahead, &list);
        is_past_own = queue_groups[i] == own;
        rivals += is_past_own ? ahead : listing.total;
    }
    end_list(rivals, &list);
    const char *template = rivals ? N_("It is ready, and waits behind {what}.")
                                  : N_("It is ready, and nothing is ahead of it.");
    say(out, own == GROUP_WAITING ? N_("It is not ready yet, so it is in no queue.") : template,
        .what = buf_text(&list));
}

void causes_say_wait(const struct trace *trace, struct cause_subject subject, uint32_t event_index,
                     struct buf *out)
{
    if (subject.callback)
        say_past_wait(trace, subject.callback, out);
    else
        say_present_wait(trace, subject.placed, event_index, out);
}

enum rule causes_rule(const struct trace *trace, struct cause_subject subject)
{
    const enum lane lane = trace->events.items[placed_of(trace, subject)].lane;
    const bool follows_batch =
        subject.callback > 1 && (lane == LANE_TICK || lane == LANE_MICROTASK) &&
        trace_callback_event(trace, subject.callback - 1)->rule == RULE_BATCH;
    if (follows_batch)
        return RULE_BATCH;
    if (!subject.callback && trace_entry(trace, trace->events.items[subject.placed].entry)->message)
        return RULE_MESSAGE;
    return subject.callback ? trace_callback_event(trace, subject.callback)->rule
                            : lane_rules[lane];
}
