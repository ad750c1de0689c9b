/* loopscope PROGRAM: step through it on the screen, and edit it there. */
#include "cli/commands.h"
#include "explain/words.h"
#include "ui/session.h"
#include "ui/terminal.h"

#include <errno.h>
#include <string.h>

struct workbench {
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
static void reload(struct workbench *bench)
{
    struct player *player = &bench->player;
    const char *path = bench->copy ? bench->copy : program_main(&bench->subject->program)->path;
    struct subject fresh;
    struct buf error = { 0 };
    if (!bench->copy && !bench->subject->program.folder) {
        player_tell(player, N_("There is no file to reload: e edits a copy."));
        return;
    }
    if (subject_load(&fresh, path, bench->options, &error) != STATUS_OK) {
        player_tell(player, error.bytes);
        subject_free(&fresh);
        buf_free(&error);
        return;
    }
    /* A host that the user switched to with h is kept. */
    bench->host_switched |= player->playback.scenario.host != bench->subject->scenario.host;
    if (bench->host_switched && fresh.program.format != FORMAT_PAGE) {
        fresh.scenario.host = player->playback.scenario.host;
        fresh.host_guessed = false;
    }
    subject_free(bench->subject);
    *bench->subject = fresh;
    player->view.clue = subject_clue(bench->subject);
    player_replay(player, scenario_copy(&fresh.scenario), false);
    say(&player->message, bench->copy ? N_("Your copy is {what}") : N_("Reloaded."),
        (struct blanks){ .what = bench->copy });
}

static void edit(struct workbench *bench)
{
    const struct program *program = &bench->subject->program;
    if (!program->folder && !bench->copy && !(bench->copy = program_save_copy(program))) {
        say(&bench->player.message, N_("Cannot make a copy to edit: {what}"),
            (struct blanks){ .what = strerror(errno) });
        return;
    }
    const bool edited =
        terminal_run_editor(bench->copy ? bench->copy : program_main(program)->path);
    reload(bench);
    if (!edited)
        player_tell(&bench->player,
                    N_("The editor failed. Set VISUAL or EDITOR to one that you have."));
}

void play_on_screen(struct subject *subject, const struct options *options,
                    struct playback playback, struct buf *farewell)
{
    struct workbench bench = { .subject = subject, .options = options };
    player_init(&bench.player, playback, subject_clue(subject));
    bench.player.still = options->no_motion;
    player_go(&bench.player, options->at_step);
    for (session_run(&bench.player); bench.player.request != REQUEST_QUIT;
         session_run(&bench.player))
        (bench.player.request == REQUEST_EDIT ? edit : reload)(&bench);
    if (bench.copy) {
        say(farewell, N_("Your copy is {what}"), (struct blanks){ .what = bench.copy });
        buf_putc(farewell, '\n');
    }
    free(bench.copy);
    player_free(&bench.player);
}

int command_play(struct subject *subject, const struct options *options)
{
    return terminal_available() ? run_on_screen(subject, options, play_on_screen)
                                : command_trace(subject, options);
}
