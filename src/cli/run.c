/* loopscope run: only what the program prints, and its exit status. */
#include "cli/commands.h"
#include "explain/narrate.h"

static void relay(const struct playback *playback, const struct event *event)
{
    const struct trace *trace = &playback->trace;
    if (event->kind == EVENT_OUTPUT) {
        const char *text = trace_text(trace, event->text);
        const size_t bytes = trace_text_bytes(trace, event->text);
        const bool is_error = event->number == STREAM_ERROR;
        write_bytes(text, is_error ? 0 : bytes, is_error);
        if (is_error)
            write_error(text, bytes);
    } else if (event->kind == EVENT_NOTE && event->rule != RULE_THROWN &&
               event->rule != RULE_RANDOM && rule_kinds[event->rule] != ADVICE_RULE &&
               rule_kinds[event->rule] != REMARK_RULE && rule_kinds[event->rule] != LATE_RULE) {
        SCOPED struct buf note = { 0 };
        narrate_note(playback, event, &note);
        complain("%s", buf_text(&note));
    }
}

int command_run(struct subject *subject, const struct options *options UNUSED)
{
    FREED_BY(playback_free) struct playback playback;
    const int status = subject_start(subject, &playback, DETAIL_OUTPUT);
    if (status != STATUS_OK)
        return status;
    size_t relayed = 0;
    do {
        while (relayed < run_event_count(&playback)) {
            const struct run_event next = run_event_at(&playback, relayed++);
            relay(next.thread, next.event);
        }
    } while (write_bytes("", 0, true) && playback_read(&playback, -1));
    return playback.trace.finished ? report_ending(&playback) : STATUS_FAILED;
}
