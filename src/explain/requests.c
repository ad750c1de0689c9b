#include "explain/requests.h"

#include "explain/names.h"
#include "explain/words.h"

#define NOTABLE_DELAY (20 * MILLISECOND)

enum {
    CALLBACKS_SEARCHED = 5000
};

/* A callback of a request, which was ready while another one ran. */
struct delay {
    size_t callback;
    size_t blocker;
    nanos wait;
};

/* The last step at or before a time. */
static const struct step *step_at(const struct trace *trace, nanos time)
{
    size_t low = 0;
    for (size_t high = trace->steps.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(trace_step_event(trace, middle)->time <= time ? &low : &high) = middle;
    }
    return &trace->steps.items[low];
}

static nanos end_of(const struct trace *trace, size_t callback)
{
    return trace_step_event(trace, trace_callback(trace, callback)->end)->time;
}

/*
 * It takes the stack halfway through. Of the program's own calls at the top of that, the second is
 * the one to name: in handler › buildReport › sum, that is buildReport.
 */
void requests_say_place(const struct trace *trace, size_t callback, struct buf *out)
{
    const nanos began = trace_callback_event(trace, callback)->time;
    const nanos halfway = began + (end_of(trace, callback) - began) / 2;
    const struct frame *caller = trace_frame(trace, step_at(trace, halfway)->frame);
    const struct frame *called = NULL;
    while (trace_frame(trace, caller->parent)->source) {
        called = caller;
        caller = trace_frame(trace, caller->parent);
    }
    SCOPED char *name =
        called && called->name ? str_format("%s()", trace_text(trace, called->name)) : NULL;
    const struct frame *place = name || !called ? caller : called;
    if (place->source)
        say(out, name ? N_("in {who}, from line {line}") : N_("at line {line}"),
            (struct blanks){
                .who = name, .line = place->line, .file = name_of_file(trace, place->source) });
}

/*
 * Only a single callback of other work, which took up most of the wait, counts as its cause. The
 * callback must work for the request, or with 0, for any, and must come before the reply.
 */
static struct delay delay_of(const struct trace *trace, size_t callback, uint32_t request)
{
    const struct callback *own = trace_callback(trace, callback);
    if (!own->request || (request && own->request != request))
        return (struct delay){ 0 };
    const nanos began = trace_callback_event(trace, callback)->time;
    const nanos ready = world_ready_time(trace, own->placed);
    if (began - ready < NOTABLE_DELAY || world_was_answered(trace, own->request, callback))
        return (struct delay){ 0 };
    const size_t blocker = step_at(trace, ready + (began - ready) / 2)->callback;
    const nanos held =
        end_of(trace, blocker) - MAX(trace_callback_event(trace, blocker)->time, ready);
    if (2 * held < began - ready || trace_callback(trace, blocker)->request == own->request)
        return (struct delay){ 0 };
    return (struct delay){ callback, blocker, held };
}

static struct delay longest_delay(const struct trace *trace, uint32_t request, size_t last)
{
    struct delay longest = { 0 };
    for (size_t callback = last; callback && last - callback < CALLBACKS_SEARCHED; callback--) {
        const struct delay delay = delay_of(trace, callback, request);
        longest = delay.wait > longest.wait ? delay : longest;
    }
    return longest;
}

/* All that one request has waited behind the other, which may have blocked several times. */
static nanos total_wait(const struct trace *trace, struct delay longest, size_t last)
{
    const uint32_t request = trace_callback(trace, longest.callback)->request;
    const uint32_t rival = trace_callback(trace, longest.blocker)->request;
    nanos total = 0;
    for (size_t callback = last; callback && last - callback < CALLBACKS_SEARCHED; callback--) {
        const struct delay delay = delay_of(trace, callback, request);
        if (delay.callback && trace_callback(trace, delay.blocker)->request == rival)
            total += delay.wait;
    }
    return total;
}

static struct delay delay_at(const struct trace *trace, size_t step)
{
    const size_t last = trace->steps.items[step].callback;
    const bool at_end = trace_step_event(trace, step)->kind == EVENT_FINISH;
    const uint32_t request = last && !at_end ? trace_callback(trace, last)->request : 0;
    if (request ? world_was_answered(trace, request, last) : !at_end || !trace->requests.count)
        return (struct delay){ 0 };
    struct delay delay = longest_delay(trace, request, last);
    if (delay.callback && trace_callback(trace, delay.blocker)->request)
        delay.wait = total_wait(trace, delay, last);
    return delay;
}

size_t requests_delayed_callback(const struct trace *trace, size_t step)
{
    return delay_at(trace, step).callback;
}

void requests_say_delay(const struct trace *trace, size_t step, int name_cols, struct buf *out)
{
    const struct delay delay = delay_at(trace, step);
    if (!delay.callback)
        return;
    SCOPED struct buf blocker = { 0 };
    SCOPED struct buf place = { 0 };
    const uint32_t rival = trace_callback(trace, delay.blocker)->request;
    if (rival)
        buf_puts(&blocker, trace_text(trace, rival));
    else
        name_in_words(trace, trace_label_id(trace, delay.blocker), name_cols, &blocker);
    requests_say_place(trace, delay.blocker, &place);
    buf_printf(out, "%s ", trace_text(trace, trace_callback(trace, delay.callback)->request));
    say(out,
        place.length && name_cols >= FULL_NAME_COLS ? N_("waited {time}: {who} blocked {what}.")
                                                    : N_("waited {time}: {who} blocked the loop."),
        (struct blanks){ .who = blocker.bytes, .what = place.bytes, .time = delay.wait });
}
