/* loopscope PROGRAM: step through it on the screen. */
#include "cli/commands.h"
#include "ui/session.h"
#include "ui/terminal.h"

int command_play(struct subject *subject, const struct options *options)
{
    if (!terminal_available())
        return command_trace(subject, options);
    struct playback playback;
    int status = STATUS_OK;
    if (!subject_start(subject, &playback, DETAIL_STEPS, &status))
        return status;

    struct player player;
    struct buf error = { 0 };
    player_init(&player, playback, subject->host_guessed ? subject->guess.clue : NULL);
    player_go(&player, options->at_step);
    if (terminal_open(options->utf8, &error)) {
        session_run(&player);
        terminal_close();
    } else {
        complain("%s", error.bytes);
        status = STATUS_BAD_INPUT;
    }
    buf_free(&error);
    player_free(&player);
    return status;
}
