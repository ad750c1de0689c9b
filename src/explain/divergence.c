#include "explain/divergence.h"

#include "explain/names.h"
#include "explain/words.h"

enum {
    NAME_COLS = 16
};

/* 0 when the run has no such callback. */
static uint32_t label_at(const struct trace *trace, size_t callback)
{
    return callback <= trace->callbacks.count ? trace_label_id(trace, callback) : 0;
}

static bool is_known(const struct trace *trace, size_t callback)
{
    if (callback <= trace->callbacks.count && trace_callback(trace, callback)->end != STILL_THERE)
        return true;
    return trace->finished && !rule_stops_run(trace_finish(trace)->rule);
}

static bool run_same_code(const struct trace *left, const struct trace *right, size_t callback)
{
    const struct label *a = trace_label(left, label_at(left, callback));
    const struct label *b = trace_label(right, label_at(right, callback));
    return a->line == b->line && a->start == b->start && a->internal == b->internal &&
           str_equal(trace_text(left, a->api), trace_text(right, b->api)) &&
           str_equal(trace_text(left, a->name), trace_text(right, b->name));
}

static void add_output(const struct trace *trace, size_t callback, struct buf *out)
{
    const struct callback *steps = trace_callback(trace, callback);
    const size_t last = MIN(steps->end, trace->steps.count - 1);
    const size_t end = world_seen(trace, EVENT_OUTPUT, trace->steps.items[last].event);
    for (size_t i = world_seen(trace, EVENT_OUTPUT, trace->steps.items[steps->begin].event);
         i < end; i++) {
        const struct event *output = trace_nth(trace, EVENT_OUTPUT, i);
        buf_puts(out, trace_text(trace, output->text));
    }
}

static bool print_alike(const struct trace *left, const struct trace *right, size_t callback)
{
    SCOPED struct buf a = { 0 };
    SCOPED struct buf b = { 0 };
    add_output(left, callback, &a);
    add_output(right, callback, &b);
    return str_equal(buf_text(&a), buf_text(&b));
}

enum comparison divergence_compare(const struct trace *left, const struct trace *right,
                                   size_t callback)
{
    if (!is_known(left, callback) || !is_known(right, callback))
        return RUNS_UNKNOWN;
    if (callback > left->callbacks.count && callback > right->callbacks.count)
        return RUNS_ENDED;
    if (callback > left->callbacks.count || callback > right->callbacks.count)
        return RUNS_DIFFER;
    return run_same_code(left, right, callback) && print_alike(left, right, callback) ? RUNS_AGREE
                                                                                      : RUNS_DIFFER;
}

static void say_side(const struct trace *trace, size_t callback, struct buf *out)
{
    if (label_at(trace, callback))
        name_briefly(trace, label_at(trace, callback), NAME_COLS, out);
    else
        buf_puts(out, _("the end"));
}

void divergence_say(const struct playback *left, const struct playback *right, size_t callback,
                    struct buf *out)
{
    SCOPED struct buf a = { 0 };
    SCOPED struct buf b = { 0 };
    say_side(&left->trace, callback, &a);
    say_side(&right->trace, callback, &b);
    say(out,
        run_same_code(&left->trace, &right->trace, callback)
            ? N_("≠ They first differ at callback {n}: {who} prints something else.")
            : N_("≠ They part at callback {n}: {who} against {what}."),
        .n = (int64_t)callback, .who = a.bytes, .what = b.bytes);
}

/* Until two runs part they number their entries alike, which tells two timers of one line apart. */
static bool run_same_entry(const struct trace *left, const struct trace *right, size_t callback)
{
    return run_same_code(left, right, callback) && trace_callback_event(left, callback)->entry ==
                                                       trace_callback_event(right, callback)->entry;
}

size_t divergence_find(const struct trace *left, const struct trace *right)
{
    size_t callback = 1;
    enum comparison comparison;
    while ((comparison = divergence_compare(left, right, callback)) == RUNS_AGREE &&
           run_same_entry(left, right, callback))
        callback++;
    return comparison == RUNS_AGREE || comparison == RUNS_DIFFER ? callback : 0;
}

/* Two calls of one function are told apart by their arguments. */
static void say_in_full(const struct trace *trace, size_t callback, struct buf *out)
{
    const uint32_t label = label_at(trace, callback);
    if (!label) {
        buf_puts(out, _("the end"));
    } else if (work_is_await(trace_label(trace, label)->work)) {
        name_suspended(trace, label, FULL_NAME_COLS, out);
    } else {
        const struct event *begin = trace_callback_event(trace, callback);
        name_in_list(trace, label, out);
        name_purpose(trace, begin, index_of_event(trace, begin), out);
    }
}

void divergence_say_failing(const struct trace *failing, const struct trace *good, size_t callback,
                            struct buf *out)
{
    SCOPED struct buf a = { 0 };
    SCOPED struct buf b = { 0 };
    say_in_full(failing, callback, &a);
    say_in_full(good, callback, &b);
    const bool both_run = callback <= MIN(failing->callbacks.count, good->callbacks.count);
    const char *words =
        both_run && run_same_entry(failing, good, callback)
            ? N_("It parts from a good run at callback {n}: {who} prints something else.")
        : str_equal(buf_text(&a), buf_text(&b))
            ? N_("It parts from a good run at callback {n}: another {who} comes first.")
            : N_("It parts from a good run at callback {n}: {who} comes in place of {what}.");
    say(out, words, .n = (int64_t)callback, .who = a.bytes, .what = b.bytes);
}
