#include "explain/statement.h"

#include "base/text.h"
#include "explain/effects.h"
#include "explain/names.h"
#include "explain/words.h"

/* With more events than this in one step, they are told as the callback's. */
enum {
    EVENTS_TRACED = 256
};

/* The lines of one call that had a step's effects. */
struct doers {
    const struct frame *call; /* NULL when they are of several calls, or not known */
    uint32_t first_line;
    uint32_t last_line;
};

static const struct step *step_before(const struct teller *teller)
{
    return &teller->trace->steps.items[teller->step - 1];
}

/* The label of an await that has put its function to sleep since the step before, or 0. */
static uint32_t fresh_await(const struct teller *teller)
{
    const struct event *events = teller->trace->events.items;
    for (uint32_t moment = step_before(teller)->event; moment < teller->moment; moment++) {
        const struct label *label = trace_label(
            teller->trace, events[moment].kind == EVENT_PLACE ? events[moment].label : 0);
        const bool awaits =
            (label->work == WORK_AWAIT || label->work == WORK_AWAIT_THROW) && !label->internal;
        if (awaits && world_first_placed(teller->trace, moment) == moment)
            return events[moment].label;
    }
    return 0;
}

static bool same_function(const struct frame *a, const struct frame *b)
{
    return a->source == b->source && a->name == b->name;
}

static bool is_effect(const struct event *event)
{
    return event->kind == EVENT_PLACE || event->kind == EVENT_REMOVE ||
           event->kind == EVENT_OUTPUT || event->kind == EVENT_DIRTY ||
           (event->kind == EVENT_PROMISE && event->rule == RULE_UNHANDLED);
}

static struct doers find_doers(const struct teller *teller)
{
    const struct trace *trace = teller->trace;
    const uint32_t since = step_before(teller)->event;
    struct doers doers = { .first_line = UINT32_MAX };
    if (teller->moment - since > EVENTS_TRACED)
        return doers;
    for (uint32_t moment = since + 1; moment < teller->moment; moment++) {
        const struct event *event = &trace->events.items[moment];
        if (!is_effect(event))
            continue;
        /* A promise is seen to have settled only as the next step is recorded. */
        const struct frame *frame = trace_frame(
            trace, event->kind == EVENT_PROMISE ? step_before(teller)->frame : event->frame);
        if (!frame->line || (doers.call && !same_function(doers.call, frame)))
            return (struct doers){ 0 };
        doers = (struct doers){ frame, MIN(doers.first_line, frame->line),
                                MAX(doers.last_line, frame->line) };
    }
    return doers;
}

static void tell_effects(struct teller *teller, const char *effects, struct buf *out)
{
    const struct doers doers = find_doers(teller);
    struct blanks blanks = { .what = effects, .line = doers.last_line, .n = doers.first_line };
    const char *template = N_("{Who} {what}.");
    if (doers.call) {
        template = doers.first_line == doers.last_line ? N_("Line {line} {what}.")
                                                       : N_("Lines {n} to {line} {what}.");
        blanks.file = teller_file(teller, doers.call->source);
    } else {
        blanks.who = teller_who(teller, teller_current(teller));
    }
    say(out, template, blanks);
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
    return beneath == before ? N_("Line {line} has run.")
                             : N_("The call has left the stack, so {who} is on top again.");
}

static void tell_stack(struct teller *teller, struct buf *out)
{
    const struct trace *trace = teller->trace;
    const uint32_t before = step_before(teller)->frame;
    if (!before) {
        say(out, N_("{Who} is on the stack, and nothing can interrupt it."),
            (struct blanks){ .who = teller_who(teller, teller_current(teller)) });
        return;
    }
    /* A new call was made where its caller stands, which may not be where the last step was. */
    const struct frame *now = trace_frame(trace, teller->event->frame);
    const struct frame *at = trace_frame(trace, before);
    if (trace_depth(trace, teller->event->frame) > trace_depth(trace, before)) {
        at = trace_frame(trace, now->parent);
        while (!at->source && at->parent)
            at = trace_frame(trace, at->parent);
    }
    struct buf name = { 0 };
    text_add_clipped(&name, name_of_frame(trace, now), teller->naming.cols);
    say(out, stack_change(trace, before, teller->event->frame),
        (struct blanks){
            .who = buf_text(&name), .line = at->line, .file = teller_file(teller, at->source) });
    buf_free(&name);
}

void statement_tell(struct teller *teller, struct buf *out)
{
    const uint32_t awaited = fresh_await(teller);
    struct buf effects = { 0 };
    if (awaited)
        say(out, N_("await returns to the caller: {who} is now a callback."),
            (struct blanks){ .who = teller_who(teller, awaited) });
    else if (teller->event->value > 0)
        say(out, N_("{n} more statements or rounds have run, folded into this step."),
            (struct blanks){ .n = teller->event->value });
    else if (effects_between(teller->trace, step_before(teller)->event, teller->moment,
                             teller->naming.effects, &effects))
        tell_effects(teller, buf_text(&effects), out);
    else
        tell_stack(teller, out);
    buf_free(&effects);
}
