/* loopscope trace: every step, as text or as JSON Lines. */
#include "cli/commands.h"
#include "export/steps.h"

int command_trace(struct subject *subject, const struct options *options)
{
    const struct step_format *format = options->json ? &json_format : &text_format;
    FREED_BY(playback_free) struct playback playback;
    const int status = subject_start(subject, &playback, DETAIL_STEPS);
    if (status != STATUS_OK)
        return status;
    /* Captions are found by their colours, and there is time for those while the recorder runs. */
    if (subject->program.lesson.has_captions && !options->json)
        program_tokens(&subject->program, program_main(&subject->program));
    SCOPED struct buf text = { 0 };
    format->header(&playback, &text);
    for (size_t step = 0; write_out(&text) && playback_reach(&playback, step); step++)
        format->step(&playback, step, &text);
    if (playback.trace.finished && rule_stops_run(trace_finish(&playback.trace)->rule))
        return report_ending(&playback);
    return status;
}
