/* loopscope trace: every step, as text or as JSON Lines. */
#include "base/pattern.h"
#include "cli/commands.h"
#include "export/steps.h"

/* Only a program that makes a worker, or loads further code, has to be waited for. */
static void look_for_worker(struct playback *playback)
{
    const bool may_have_one =
        pattern_find("Worker|require|import|src", program_main(playback->program)->text, NULL);
    while (may_have_one && run_threads(playback) == 1 &&
           run_step_count(playback) <= STEPS_READ_AHEAD && playback_read(playback, -1))
        continue;
}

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
    if (options->json && write_out(&text))
        look_for_worker(&playback);
    for (size_t step = 0; write_out(&text) && playback_reach(&playback, step); step++)
        format->step(&playback, step, &text);
    if (playback.trace.finished && rule_stops_run(trace_finish(&playback.trace)->rule))
        return report_ending(&playback);
    return status;
}
