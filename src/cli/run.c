/* loopscope run: only what the program prints, and its exit status. */
#include "cli/commands.h"
#include "explain/narrate.h"

static void relay(const struct playback *playback, const struct event *event)
{
    const struct trace *trace = &playback->trace;
    if (event->kind == EVENT_OUTPUT) {
        if (event->number == STREAM_ERROR)
            fflush(stdout);
        fwrite(trace_text(trace, event->text), 1, trace_text_bytes(trace, event->text),
               event->number == STREAM_OUT ? stdout : stderr);
    } else if (event->kind == EVENT_NOTE && event->rule != RULE_THROWN) {
        struct buf note = { 0 };
        narrate_note(playback, event, &note);
        complain("%s", buf_text(&note));
        buf_free(&note);
    }
}

int command_run(struct subject *subject, const struct options *options)
{
    (void)options;
    struct playback playback;
    int status = STATUS_FAILED;
    if (!subject_start(subject, &playback, DETAIL_OUTPUT, &status))
        return status;
    size_t relayed = 0;
    do {
        while (relayed < playback.trace.events.count)
            relay(&playback, &playback.trace.events.items[relayed++]);
    } while (fflush(stdout) == 0 && !ferror(stdout) && playback_read(&playback, -1));
    if (playback.trace.finished)
        status = report_ending(&playback);
    playback_free(&playback);
    return status;
}
