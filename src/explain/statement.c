#include "explain/statement.h"

#include "explain/words.h"
#include "trace/state.h"

/* With more events than this in one step, they are told as the callback's. */
enum {
    EVENTS_TRACED = 256
};

/* The lines of one call that had a step's effects. */
struct effect_lines {
    const struct frame *call; /* NULL when they are of several calls, or not known */
    uint32_t first_line;
    uint32_t last_line;
};

static const struct step *step_before(const struct narrator *narrator)
{
    return &narrator->trace->steps.items[narrator->step - 1];
}

/* The last reaction to be added since the step before, waiting or queued, or NULL. */
static const struct event *fresh_reaction(const struct narrator *narrator)
{
    const struct event *events = narrator->trace->events.items;
    for (uint32_t event_index = narrator->event_index; event_index > step_before(narrator)->event;
         event_index--) {
        const struct event *event = &events[event_index];
        if (event->kind == EVENT_PLACE &&
            (event->lane == LANE_MICROTASK || event->lane == LANE_WAIT_PROMISE))
            return event;
    }
    return NULL;
}

/* The reaction by which an await has put its function to sleep since the step before, or NULL. */
static const struct event *fresh_await(const struct narrator *narrator)
{
    const struct event *events = narrator->trace->events.items;
    for (uint32_t event_index = step_before(narrator)->event; event_index < narrator->event_index;
         event_index++) {
        const struct label *label =
            trace_label(narrator->trace,
                        events[event_index].kind == EVENT_PLACE ? events[event_index].label : 0);
        const bool awaits = work_is_await(label->work) && !label->internal;
        if (awaits && world_first_placed(narrator->trace, event_index) == event_index)
            return &events[event_index];
    }
    return NULL;
}

static bool same_function(const struct frame *a, const struct frame *b)
{
    return a->source == b->source && a->name == b->name && a->code == b->code;
}

static bool is_effect(const struct event *event)
{
    return event->kind == EVENT_PLACE || event->kind == EVENT_REMOVE ||
           event->kind == EVENT_OUTPUT || event->kind == EVENT_DIRTY ||
           event->kind == EVENT_RESTYLE || event->kind == EVENT_REFLOW ||
           event->kind == EVENT_SEND || event->kind == EVENT_SPAWN ||
           event->kind == EVENT_TERMINATE ||
           (event->kind == EVENT_PROMISE && event->rule == RULE_UNHANDLED);
}

static struct effect_lines find_lines(const struct narrator *narrator)
{
    const struct trace *trace = narrator->trace;
    const uint32_t since = step_before(narrator)->event;
    struct effect_lines lines = { .first_line = UINT32_MAX };
    if (narrator->event_index - since > EVENTS_TRACED)
        return lines;
    for (uint32_t event_index = since + 1; event_index < narrator->event_index; event_index++) {
        const struct event *event = &trace->events.items[event_index];
        if (!is_effect(event) && !(narrator->told_writes && state_is_write(trace, event)))
            continue;
        /* A promise is seen to have settled only as the next step is recorded. */
        const struct frame *frame = trace_frame(
            trace, event->kind == EVENT_PROMISE ? step_before(narrator)->frame : event->frame);
        if (!frame->line || (lines.call && !same_function(lines.call, frame)))
            return (struct effect_lines){ 0 };
        lines = (struct effect_lines){ frame, MIN(lines.first_line, frame->line),
                                       MAX(lines.last_line, frame->line) };
    }
    return lines;
}

static void tell_effects(struct narrator *narrator, const char *effects, struct buf *out)
{
    const struct effect_lines lines = find_lines(narrator);
    struct blanks blanks = { .what = effects, .line = lines.last_line, .n = lines.first_line };
    const char *template = N_("{Who} {what}.");
    if (lines.call) {
        template = lines.first_line == lines.last_line ? N_("Line {line} {what}.")
                                                       : N_("Lines {n} to {line} {what}.");
        blanks.file = narrator_file(narrator, lines.call->source);
    } else {
        blanks.who = narrator_who(narrator, narrator->label);
    }
    say_with(out, template, blanks);
}

/* How the stack has changed, for a step that has no other effect. */
static const char *stack_change(const struct trace *trace, uint32_t before, uint32_t now)
{
    const uint32_t depth = trace_depth(trace, now);
    if (depth > trace_depth(trace, before))
        return N_("Line {line} made a call, so {who} goes on the stack.");
    uint32_t beneath = before;
    while (trace_depth(trace, beneath) > depth)
        beneath = trace_frame(trace, beneath)->parent;
    if (!same_function(trace_frame(trace, beneath), trace_frame(trace, now)))
        return N_("That call has left the stack, and {who} goes on it.");
    return beneath == before ? N_("{Who} goes on at line {line}.")
                             : N_("The call has left the stack, so {who} is on top again.");
}

static void tell_stack(struct narrator *narrator, struct buf *out)
{
    const struct trace *trace = narrator->trace;
    const uint32_t before = step_before(narrator)->frame;
    if (!before) {
        say(out, N_("{Who} is on the stack, and nothing can interrupt it."),
            .who = narrator_who(narrator, narrator->label));
        return;
    }
    /* A new call was made where its caller stands, which may not be where the last step was. */
    const struct frame *now = trace_frame(trace, narrator->event->frame);
    const struct frame *at = now;
    if (trace_depth(trace, narrator->event->frame) > trace_depth(trace, before))
        at = trace_source_frame(trace, now->parent);
    say(out, stack_change(trace, before, narrator->event->frame),
        .who = narrator_frame(narrator, now), .line = at->line,
        .file = narrator_file(narrator, at->source));
}

/* Whether this step is past the end of a busy loop at which the one before it stood. */
static bool follows_busy_loop(const struct narrator *narrator, const struct event *before)
{
    const struct trace *trace = narrator->trace;
    const struct event *now = narrator->event;
    return before->rule == RULE_BUSY_LOOP &&
           trace_depth(trace, now->frame) <= trace_depth(trace, before->frame) &&
           (now->start < before->start || now->start >= before->end);
}

/* Tells of the time that has passed since an earlier statement. */
static void tell_time_since(struct narrator *narrator, const char *template,
                            const struct event *before, struct buf *out)
{
    const struct frame *frame = trace_frame(narrator->trace, before->frame);
    say(out, template, .line = frame->line, .file = narrator_file(narrator, frame->source),
        .time = narrator->event->time - before->time);
}

static void tell_reaction(struct narrator *narrator, const struct event *placed,
                          const char *if_queued, const char *if_waiting, struct buf *out)
{
    say(out, placed->lane == LANE_MICROTASK ? if_queued : if_waiting,
        .who = narrator_who(narrator, placed->label));
}

static void tell_changes(struct narrator *narrator, nanos blocked, struct buf *out)
{
    SCOPED struct buf effects = { 0 };
    if (effects_tell(narrator, step_before(narrator)->event, blocked, &effects))
        tell_effects(narrator, buf_text(&effects), out);
    else
        tell_stack(narrator, out);
}

void statement_tell(struct narrator *narrator, struct buf *out)
{
    const struct event *event = narrator->event;
    const uint32_t last = step_before(narrator)->statement;
    const struct event *before = last ? &narrator->trace->events.items[last] : event;
    const struct event *linked = event->rule == RULE_CHAINED ? fresh_reaction(narrator) : NULL;
    const struct event *awaited = fresh_await(narrator);
    const nanos blocked = event->time - before->time;
    const bool has_threads = narrator_has_threads(narrator);
    if (linked)
        tell_reaction(narrator, linked, N_("{Who} is queued at once, as its promise has settled."),
                      N_("{Who} waits, as its promise is still pending."), out);
    else if (awaited)
        tell_reaction(narrator, awaited, N_("await queued {who}, and went back to the caller."),
                      N_("await left {who} waiting, and went back to the caller."), out);
    else if (follows_busy_loop(narrator, before))
        tell_time_since(
            narrator,
            blocked < NOTICEABLE_TIME
                ? N_("The loop at line {line} has ended, in less than a millisecond.")
            : has_threads
                ? N_("The loop at line {line} blocked this thread for {time}.")
                : N_("The loop at line {line} blocked for {time}: nothing else could run."),
            before, out);
    else if (before->rule == RULE_TAKES && before != event && !event->value)
        tell_time_since(narrator,
                        has_threads
                            ? N_("Line {line} stood for {time} of work, which blocked this thread.")
                            : N_("Line {line} stood for {time} of work: nothing else could run."),
                        before, out);
    else if (event->value > 0)
        say(out,
            blocked >= NOTICEABLE_TIME
                ? N_("Blocked for {time}, by {n} or more statements or rounds of a loop.")
                : N_("This one step stands for {n} or more statements or rounds of a loop."),
            .n = event->value, .time = blocked);
    else
        tell_changes(narrator, blocked, out);
}
