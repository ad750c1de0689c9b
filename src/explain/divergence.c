#include "explain/divergence.h"

#include "explain/names.h"
#include "explain/words.h"

enum {
    NAME_COLS = 16
};

/* A callback, in the trace of its thread. */
struct side {
    const struct playback *run;
    const struct trace *trace;
    const struct event *begin; /* NULL when the run has no such callback */
    const struct callback *steps;
};

static struct side side_of(const struct playback *run, size_t callback)
{
    if (callback > run_callback_count(run))
        return (struct side){ .run = run, .trace = &run->trace };
    const struct thread_step at = run_step(run, run_begin(run, callback));
    const struct trace *trace = &at.thread->trace;
    return (struct side){ run, trace, trace_step_event(trace, at.step),
                          trace_callback(trace, trace->steps.items[at.step].callback) };
}

static uint32_t label_of(struct side side)
{
    return side.begin ? side.begin->label : 0;
}

static bool is_known(struct side side)
{
    if (side.begin && side.steps->end != STILL_THERE)
        return true;
    const struct event *finish = trace_finish(&side.run->trace);
    return finish && !rule_stops_run(finish->rule);
}

static bool run_same_code(struct side left, struct side right)
{
    const struct label *a = trace_label(left.trace, label_of(left));
    const struct label *b = trace_label(right.trace, label_of(right));
    return left.trace->thread == right.trace->thread && a->line == b->line &&
           a->start == b->start && a->internal == b->internal &&
           str_equal(trace_text(left.trace, a->api), trace_text(right.trace, b->api)) &&
           str_equal(trace_text(left.trace, a->name), trace_text(right.trace, b->name));
}

static void add_output(struct side side, struct buf *out)
{
    const struct trace *trace = side.trace;
    const size_t last = MIN(side.steps->end, trace->steps.count - 1);
    const size_t end = world_seen(trace, EVENT_OUTPUT, trace->steps.items[last].event);
    for (size_t i = world_seen(trace, EVENT_OUTPUT, index_of_event(trace, side.begin)); i < end;
         i++) {
        const struct event *output = trace_nth(trace, EVENT_OUTPUT, i);
        buf_puts(out, trace_text(trace, output->text));
    }
}

static bool print_alike(struct side left, struct side right)
{
    SCOPED struct buf a = { 0 };
    SCOPED struct buf b = { 0 };
    add_output(left, &a);
    add_output(right, &b);
    return str_equal(buf_text(&a), buf_text(&b));
}

enum comparison divergence_compare(const struct playback *left, const struct playback *right,
                                   size_t callback)
{
    const struct side a = side_of(left, callback);
    const struct side b = side_of(right, callback);
    if (!is_known(a) || !is_known(b))
        return RUNS_UNKNOWN;
    if (!a.begin || !b.begin)
        return a.begin || b.begin ? RUNS_DIFFER : RUNS_ENDED;
    return run_same_code(a, b) && print_alike(a, b) ? RUNS_AGREE : RUNS_DIFFER;
}

static void say_side(struct side side, struct buf *out)
{
    if (label_of(side))
        name_briefly(side.trace, label_of(side), NAME_COLS, out);
    else
        buf_puts(out, _("the end"));
}

void divergence_say(const struct playback *left, const struct playback *right, size_t callback,
                    struct buf *out)
{
    SCOPED struct buf a = { 0 };
    SCOPED struct buf b = { 0 };
    say_side(side_of(left, callback), &a);
    say_side(side_of(right, callback), &b);
    say(out,
        run_same_code(side_of(left, callback), side_of(right, callback))
            ? N_("≠ They first differ at callback {n}: {who} prints something else.")
            : N_("≠ They part at callback {n}: {who} against {what}."),
        .n = (int64_t)callback, .who = a.bytes, .what = b.bytes);
}

/* Until two runs part they number their entries alike, which tells two timers of one line apart. */
static bool run_same_entry(struct side left, struct side right)
{
    return left.begin && right.begin && run_same_code(left, right) &&
           left.begin->entry == right.begin->entry;
}

size_t divergence_find(const struct playback *left, const struct playback *right)
{
    size_t callback = 1;
    enum comparison comparison;
    while ((comparison = divergence_compare(left, right, callback)) == RUNS_AGREE &&
           run_same_entry(side_of(left, callback), side_of(right, callback)))
        callback++;
    return comparison == RUNS_AGREE || comparison == RUNS_DIFFER ? callback : 0;
}

/* Two calls of one function are told apart by their arguments. */
static void say_in_full(struct side side, struct buf *out)
{
    const struct trace *trace = side.trace;
    const uint32_t label = label_of(side);
    if (!label) {
        buf_puts(out, _("the end"));
    } else if (work_is_await(trace_label(trace, label)->work)) {
        name_suspended(trace, label, FULL_NAME_COLS, out);
    } else {
        name_in_list(trace, label, out);
        name_purpose(trace, side.begin, index_of_event(trace, side.begin), out);
    }
}

void divergence_say_failing(const struct playback *failing, const struct playback *good,
                            size_t callback, struct buf *out)
{
    SCOPED struct buf a = { 0 };
    SCOPED struct buf b = { 0 };
    say_in_full(side_of(failing, callback), &a);
    say_in_full(side_of(good, callback), &b);
    const char *words =
        run_same_entry(side_of(failing, callback), side_of(good, callback))
            ? N_("It parts from a good run at callback {n}: {who} prints something else.")
        : str_equal(buf_text(&a), buf_text(&b))
            ? N_("It parts from a good run at callback {n}: another {who} comes first.")
            : N_("It parts from a good run at callback {n}: {who} comes in place of {what}.");
    say(out, words, .n = (int64_t)callback, .who = a.bytes, .what = b.bytes);
}
