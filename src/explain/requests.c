#include "explain/requests.h"

#include "explain/names.h"
#include "explain/words.h"

#define NOTABLE_DELAY (20 * MILLISECOND)

enum {
    CALLBACKS_SEARCHED = 5000
};

/* How long a request had a callback ready while other work ran. */
struct delay {
    uint32_t request;
    nanos total;
    nanos longest; /* behind one callback: */
    size_t blocker;
    size_t callback; /* of the request, which waited for that one */
    bool has_others; /* something else has held it up notably, too */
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
        say(out, name ? N_("in {who}, from line {line}") : N_("at line {line}"), .who = name,
            .line = place->line, .file = name_of_file(trace, place->source));
}

static void add_blocker(const struct trace *trace, struct delay *delay, size_t blocker,
                        size_t waiter, nanos held)
{
    const uint32_t rival = trace_callback(trace, blocker)->request;
    if (held >= NOTABLE_DELAY && delay->longest >= NOTABLE_DELAY)
        delay->has_others |= !rival || rival != trace_callback(trace, delay->blocker)->request;
    delay->total += MAX(held, 0);
    if (held > delay->longest) {
        delay->longest = held;
        delay->blocker = blocker;
        delay->callback = waiter;
    }
}

/* The last callback that can have held a request up, as of one. */
static size_t last_of_interest(const struct trace *trace, const struct request_log *request,
                               size_t last)
{
    const size_t settling = request->settled ? world_running(trace, request->settled) : 0;
    return settling ? MIN(settling, last) : last;
}

/*
 * Goes back from the reply. `ready` is the earliest time at which one of the request's later
 * callbacks was ready, so other work that ran after it has held the request up.
 */
static struct delay delay_of(const struct trace *trace, const struct request_log *request,
                             size_t last)
{
    const nanos arrived = trace->events.items[request->arrived].time;
    struct delay delay = { .request = request->name };
    size_t waiter = 0;
    nanos ready = NEVER;
    last = last_of_interest(trace, request, last);
    for (size_t i = last; i && last - i < CALLBACKS_SEARCHED; i--) {
        const struct callback *callback = trace_callback(trace, i);
        if (callback->request == request->name) {
            const nanos own = world_ready_time(trace, callback->placed);
            waiter = own < ready ? i : waiter;
            ready = MIN(ready, own);
        } else if (waiter) {
            if (end_of(trace, i) < arrived)
                break;
            add_blocker(trace, &delay, i, waiter,
                        end_of(trace, i) - MAX(trace_callback_event(trace, i)->time, ready));
        }
    }
    return delay.longest >= NOTABLE_DELAY ? delay : (struct delay){ 0 };
}

static struct delay delay_at(const struct trace *trace, size_t step)
{
    const size_t last = trace->steps.items[step].callback;
    const bool at_end = trace_step_event(trace, step)->kind == EVENT_FINISH;
    const uint32_t own = last ? trace_callback(trace, last)->request : 0;
    struct delay worst = { 0 };
    vec_each (const struct request_log, request, &trace->requests) {
        const bool is_current = request->name == own && !world_was_answered(trace, own, last);
        const struct delay delay =
            request->arrived && (at_end || is_current) ? delay_of(trace, request, last) : worst;
        worst = delay.total > worst.total ? delay : worst;
    }
    return worst;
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
    buf_printf(out, "%s ", trace_text(trace, delay.request));
    const char *template = N_("waited {time}: {who} blocked the loop.");
    if (delay.has_others)
        template = N_("waited {time} behind {who} and other work.");
    else if (place.length && name_cols >= FULL_NAME_COLS)
        template = N_("waited {time}: {who} blocked {what}.");
    say(out, template, .who = blocker.bytes, .what = place.bytes, .time = delay.total);
}
