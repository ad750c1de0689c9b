#include "playback/failure.h"

#include "trace/state.h"

/* The PLACE of the innermost await of the program's own that should have ended, or NULL. */
static const struct event *find_hang(const struct playback *playback, bool may_wait)
{
    const struct trace *trace = &playback->trace;
    const struct event *finish = trace_finish(trace);
    const bool waits = finish->rule == RULE_AWAITS_INPUT || finish->rule == RULE_AWAITS_TYPING ||
                       finish->rule == RULE_AWAITS_REQUEST;
    if (finish->rule == RULE_EXIT_CALLED || (waits && may_wait))
        return NULL;
    const struct event *found = NULL;
    size_t depth = 0;
    vec_each (const uint32_t, hang, &playback->findings.hangs) {
        const struct event *placed = &trace->events.items[*hang];
        const struct await_path path = state_await_path(
            trace, state_resumed_by(trace, placed->label), index_of_event(trace, finish));
        if (!found || path.count > depth) {
            found = placed;
            depth = path.count;
        }
    }
    return found;
}

/* Its event is NULL if there is none. */
static struct run_event first_note(const struct playback *playback, enum rule rule)
{
    for (struct run_event at = { 0 }; run_next(playback, EVENT_NOTE, &at);) {
        if (at.event->rule == rule)
            return at;
    }
    return (struct run_event){ 0 };
}

/*
 * A test that catches its own error prints it, and then sets the status. What was written long
 * before, such as a warning at the start, is no such error.
 */
static const struct event *last_complaint(const struct trace *trace)
{
    const struct event *finish = trace_finish(trace);
    const size_t last = trace->callbacks.count;
    const size_t earliest = finish->rule == RULE_EXIT_CALLED ? last : MIN(last, 2);
    for (size_t i = trace->by_kind[EVENT_OUTPUT].count; i > 0; i--) {
        const struct event *output = trace_nth(trace, EVENT_OUTPUT, i - 1);
        if (earliest && output < trace_callback_event(trace, earliest))
            break;
        if (output->number == STREAM_ERROR)
            return output;
    }
    return finish;
}

static struct failure failure_at(const struct playback *playback, enum failure_kind kind,
                                 const struct event *event)
{
    const struct trace *trace = &playback->trace;
    const struct frame *frame = trace_source_frame(trace, event->frame);
    struct position where = { frame->source, frame->line };
    if (event->kind == EVENT_PLACE)
        where = (struct position){ trace_label(trace, event->label)->source,
                                   trace_label(trace, event->label)->line };
    const bool has_error = kind >= FAILURE_STATUS && event->text;
    return (struct failure){ kind,
                             trace->thread,
                             index_of_event(trace, event),
                             playback_file(playback, where.source)->name,
                             where.line,
                             has_error ? mem_strdup(trace_text(trace, event->text)) : NULL };
}

struct failure failure_of(const struct playback *playback, bool may_wait)
{
    const struct trace *trace = &playback->trace;
    const struct event *finish = trace_finish(trace);
    const struct run_event thrown = first_note(playback, RULE_UNCAUGHT);
    const struct event *event;
    if (thrown.event)
        return failure_at(thrown.thread, FAILURE_THROW, thrown.event);
    if (rule_is_refusal(finish->rule))
        return failure_at(playback, FAILURE_STOP, finish);
    if (finish->value != STATUS_OK && finish->rule != RULE_UNSETTLED_AWAIT)
        return failure_at(playback, FAILURE_STATUS, last_complaint(trace));
    if ((event = find_hang(playback, may_wait)) ||
        (event = first_note(playback, RULE_UNANSWERED).event))
        return failure_at(playback, FAILURE_HANG, event);
    return finish->value != STATUS_OK ? failure_at(playback, FAILURE_STATUS, finish)
                                      : (struct failure){ 0 };
}

bool failure_is_same(const struct failure *a, const struct failure *b)
{
    return a->kind == b->kind && a->line == b->line;
}

void failure_free(struct failure *failure)
{
    free(failure->error);
    *failure = (struct failure){ 0 };
}
