/* loopscope quiz: predict, then see. */
#include "view/screens/quiz.h"
#include "cli/commands.h"
#include "explain/narrate.h"
#include "ui/modes/modes.h"
#include "ui/terminal.h"

/* A quiz needs the whole run at once, and asks only about its start. */
enum {
    QUIZ_STEPS = 100000
};

void quiz_on_screen(struct visit *visit, struct playback playback)
{
    struct subject *subject = visit->subject;
    const struct options *options = visit->options;
    struct buf *exit_text = visit->exit_text;
    FREED_BY(quiz_free) struct quiz quiz;
    playback_free(&playback);
    subject->scenario.limits.steps = MIN(subject->scenario.limits.steps, QUIZ_STEPS);
    playback_start(&playback, &subject->program, &subject->scenario, DETAIL_STEPS);
    const bool is_wanted = quiz_mode_prepare(&quiz, playback, options->most_runs);
    struct file_watch *outer = terminal_watch(NULL);
    const enum rule ending = trace_finish(&quiz.playback.trace)->rule;
    if (!is_wanted) {
        buf_puts(exit_text, _("The quiz was left before its first question."));
    } else if (ending == RULE_NOT_MODELLED || ending == RULE_SYNTAX_ERROR) {
        narrate_stop(&quiz.playback, exit_text);
    } else if (quiz_over(&quiz)) {
        say(exit_text,
            N_("{what} prints fewer than two different lines, so there is nothing to predict."),
            .what = program_main(&subject->program)->name);
    } else {
        quiz_mode_run(&quiz, options->no_motion);
        quiz_say_score(&quiz, exit_text);
        visit->score = (struct score){ quiz.right, quiz.asked };
        report_known_differences(quiz.orders.noted, exit_text);
    }
    buf_putc(exit_text, '\n');
    terminal_watch(outer);
}

int command_quiz(struct subject *subject, const struct options *options)
{
    if (terminal_available())
        return run_on_screen(subject, options, quiz_on_screen);
    complain("quiz needs a terminal");
    return STATUS_BAD_INPUT;
}
