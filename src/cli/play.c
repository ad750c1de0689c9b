/* loopscope PROGRAM: step through it on the screen, and edit it there. */
#include "cli/commands.h"
#include "explain/words.h"
#include "ui/session.h"
#include "ui/terminal.h"

#include <errno.h>
#include <string.h>

struct stage {
    struct subject *subject;
    const struct options *options;
    struct player player;
    bool host_switched;
    char *copy; /* where a lesson or a piped program is being edited */
};

/*
 * The old run stays if the file cannot be read. A syntax error is a run too, and is shown
 * as one.
 */
static void reload(struct stage *stage)
{
    struct player *player = &stage->player;
    const char *path = stage->copy ? stage->copy : program_main(&stage->subject->program)->path;
    struct subject fresh;
    struct buf error = { 0 };
    if (!stage->copy && !stage->subject->program.folder) {
        player_tell(player, N_("There is no file to reload: e edits a copy."));
        return;
    }
    if (subject_load(&fresh, path, stage->options, &error) != STATUS_OK) {
        player_tell(player, error.bytes);
        subject_free(&fresh);
        buf_free(&error);
        return;
    }
    /* A host that the user switched to with h is kept. */
    stage->host_switched |= player->playback.scenario.host != stage->subject->scenario.host;
    if (stage->host_switched && fresh.program.format != FORMAT_PAGE) {
        fresh.scenario.host = player->playback.scenario.host;
        fresh.host_guessed = false;
    }
    subject_free(stage->subject);
    *stage->subject = fresh;
    player->view.clue = subject_clue(stage->subject);
    player_replay(player, scenario_copy(&fresh.scenario));
    say(&player->message, stage->copy ? N_("Your copy is {what}") : N_("Reloaded."),
        (struct blanks){ .what = stage->copy });
}

static void edit(struct stage *stage)
{
    const struct program *program = &stage->subject->program;
    if (!program->folder && !stage->copy && !(stage->copy = program_save_copy(program))) {
        say(&stage->player.message, N_("Cannot make a copy to edit: {what}"),
            (struct blanks){ .what = strerror(errno) });
        return;
    }
    const bool edited =
        terminal_run_editor(stage->copy ? stage->copy : program_main(program)->path);
    reload(stage);
    if (!edited)
        player_tell(&stage->player,
                    N_("The editor failed. Set VISUAL or EDITOR to one that you have."));
}

void play_on_screen(struct subject *subject, const struct options *options,
                    struct playback playback, struct buf *farewell)
{
    struct stage stage = { .subject = subject, .options = options };
    player_init(&stage.player, playback, subject_clue(subject));
    player_go(&stage.player, options->at_step);
    for (session_run(&stage.player); stage.player.request != REQUEST_QUIT;
         session_run(&stage.player))
        (stage.player.request == REQUEST_EDIT ? edit : reload)(&stage);
    if (stage.copy) {
        say(farewell, N_("Your copy is {what}"), (struct blanks){ .what = stage.copy });
        buf_putc(farewell, '\n');
    }
    free(stage.copy);
    player_free(&stage.player);
}

int command_play(struct subject *subject, const struct options *options)
{
    return terminal_available() ? run_on_screen(subject, options, play_on_screen)
                                : command_trace(subject, options);
}
