/* loopscope PROGRAM: step through it on the screen; edit it, save it, or go on to another. */
#include "ui/modes/play.h"
#include "cli/commands.h"
#include "explain/litter.h"
#include "explain/words.h"
#include "ui/commands/ask.h"
#include "ui/commands/help.h"
#include "ui/commands/pair.h"
#include "ui/commands/save.h"
#include "ui/terminal.h"

#include <errno.h>
#include <string.h>

struct workbench {
    struct visit *visit;
    struct player player;
    struct course course; /* that the program is in; otherwise empty */
    size_t index;         /* its place there */
    struct file_watch watch;
    bool host_switched;
    char *file; /* owned: where the program has been copied or saved to, or NULL */
    char *copy; /* owned: the temporary file that e has made, or NULL */
    /* Once S has saved the program elsewhere: whether an editor that is still open changes it. */
    struct file_watch copy_watch;
};

static bool works_on_copy(const struct workbench *bench)
{
    return bench->copy && str_equal(bench->file, bench->copy);
}

static void tell_of_copy(const struct workbench *bench, struct buf *out)
{
    say(out, N_("Your copy is {what}"), (struct blanks){ .what = bench->copy });
}

/* Takes over the path. */
static void set_file(struct workbench *bench, char *path)
{
    free(bench->file);
    bench->player.saved_as = bench->file = path;
}

/* Takes over the subject that the visit is at, once it is a new one. */
static void take_up(struct workbench *bench, struct playback playback)
{
    const struct subject *subject = bench->visit->subject;
    struct player *player = &bench->player;
    player_init(player, playback, subject_clue(subject));
    player->still = bench->visit->options->no_motion;
    player->has_next = bench->index + 1 < bench->course.items.count;
    player->is_paste = bench->visit->is_paste;
    litter_say_dropped(&subject->program, &player->message);
    if (player->is_paste)
        buf_printf(&player->message, "%s%s", player->message.length ? " " : "",
                   _("Esc goes back, e edits, S saves."));
}

static void put_down(struct workbench *bench)
{
    if (works_on_copy(bench) || file_watch_has_news(&bench->copy_watch)) {
        tell_of_copy(bench, bench->visit->farewell);
        buf_putc(bench->visit->farewell, '\n');
    }
    set_file(bench, NULL);
    if (bench->watch.path == bench->copy)
        bench->watch.path = NULL;
    free(bench->copy);
    bench->copy = NULL;
    bench->copy_watch.path = NULL;
    bench->host_switched = false;
    player_free(&bench->player);
}

/* Its number may have changed, as may the examples that follow it. */
static int load_example_again(struct workbench *bench, struct subject *fresh, struct buf *error)
{
    const struct visit *visit = bench->visit;
    struct course course;
    const int status = subject_load_course(&course, visit->subject->course, visit->options, error);
    if (status != STATUS_OK) {
        course_free(&course);
        return status;
    }
    bench->index = course_find_again(&course, &visit->subject->program, bench->index);
    course_free(&bench->course);
    bench->course = course;
    bench->watch.path = course.path;
    bench->player.has_next = bench->index + 1 < course.items.count;
    return subject_from_item(fresh, &course, bench->index, visit->options, error);
}

static void replace_subject(struct workbench *bench, struct subject fresh)
{
    struct player *player = &bench->player;
    struct subject *subject = bench->visit->subject;
    /* A host that the user switched to with h is kept. */
    bench->host_switched |= player->playback.scenario.host != subject->scenario.host;
    if (bench->host_switched && fresh.program.format != FORMAT_PAGE) {
        fresh.scenario.host = player->playback.scenario.host;
        fresh.host_guessed = false;
    }
    if (player->twin)
        pair_end(player);
    subject_free(subject);
    *subject = fresh;
    player->view.clue = subject_clue(subject);
    player_replay(player, scenario_copy(&fresh.scenario), false);
}

/* The old run stays if the file cannot be read. A syntax error is a run too, and is shown as one.
 */
static void reload(struct workbench *bench)
{
    struct player *player = &bench->player;
    const struct program *program = &bench->visit->subject->program;
    if (!bench->file && !program->folder) {
        player_tell(player, N_("There is no file to reload: e edits a copy."));
        return;
    }
    const bool is_example = program->example && !bench->file;
    const char *path = bench->file ? bench->file : program_main(program)->path;
    struct subject fresh = { 0 };
    file_watch_has_news(&bench->watch);
    buf_truncate(&player->message, 0);
    if ((is_example ? load_example_again(bench, &fresh, &player->message)
                    : subject_load(&fresh, path, bench->visit->options, &player->message))) {
        subject_free(&fresh);
        return;
    }
    const bool is_same = str_equal(program_text(program), program_text(&fresh.program));
    const size_t step = player->step;
    const size_t callback = player_callback(player);
    replace_subject(bench, fresh);
    if (is_example && is_same)
        player_go(player, step);
    else if (is_example)
        player_go_to_callback(player, callback, false);
    if (works_on_copy(bench))
        tell_of_copy(bench, &player->message);
    else
        player_tell(player, N_("Reloaded."));
    buf_puts(&player->message, program->tidying.dropped ? " " : "");
    litter_say_dropped(program, &player->message);
}

/* An editor with a window of its own returns at once, so the copy is watched for its saves. */
static bool make_copy(struct workbench *bench)
{
    bench->copy = program_save_copy(&bench->visit->subject->program);
    if (!bench->copy)
        return false;
    set_file(bench, mem_strdup(bench->copy));
    bench->watch = file_watch_of(bench->copy);
    struct buf note = { 0 };
    tell_of_copy(bench, &note);
    terminal_add_exit_note(note.bytes);
    buf_free(&note);
    return true;
}

static void edit(struct workbench *bench)
{
    const struct program *program = &bench->visit->subject->program;
    if (!program->folder && !bench->file && !make_copy(bench)) {
        say(&bench->player.message, N_("Cannot make a copy to edit: {what}"),
            (struct blanks){ .what = strerror(errno) });
        return;
    }
    const bool edited =
        terminal_run_editor(bench->file ? bench->file : program_main(program)->path);
    reload(bench);
    if (!edited)
        player_tell(&bench->player,
                    N_("The editor failed. Set VISUAL or EDITOR to one that you have."));
}

/* From then on, e and r go to the saved file. */
static void save(struct workbench *bench)
{
    struct player *player = &bench->player;
    const char *text = program_text(&bench->visit->subject->program);
    if (!file_write(player->typed.bytes, text, strlen(text))) {
        say(&player->message, N_("Not saved: {what}"), (struct blanks){ .what = strerror(errno) });
        return;
    }
    /* What could not be loaded from the copy is in no other file. */
    if (works_on_copy(bench)) {
        const bool is_whole = file_holds_only(bench->copy, text);
        bench->copy_watch =
            is_whole ? file_watch_of(bench->copy) : (struct file_watch){ .path = bench->copy };
        bench->watch.path = NULL;
    }
    save_leave_file(player);
    set_file(bench, buf_take(&player->typed));
    say(&player->message, N_("Saved as {what}"), (struct blanks){ .what = bench->file });
}

static void open_next_lesson(struct workbench *bench)
{
    struct visit *visit = bench->visit;
    struct subject next;
    if (subject_from_item(&next, &bench->course, bench->index + 1, visit->options,
                          &bench->player.message) != STATUS_OK) {
        subject_free(&next);
        return;
    }
    const int speed = bench->player.speed;
    put_down(bench);
    subject_free(visit->subject);
    *visit->subject = next;
    bench->index++;
    take_up(bench, subject_begin(visit->subject));
    bench->player.speed = speed;
    help_open_intro(&bench->player);
}

/* What the command line said of this program's run does not hold for another's. */
static bool open_paste(struct workbench *bench)
{
    struct options options = *bench->visit->options;
    options.scenario.inputs.count = options.scenario.races.count = 0;
    options.at_step = 0;
    return visit_paste(play_on_screen, &options, bench->visit->farewell, &bench->player.message);
}

static void find_in_course(struct workbench *bench)
{
    const struct subject *subject = bench->visit->subject;
    struct buf error = { 0 };
    if (subject->in_course &&
        subject_load_course(&bench->course, subject->course, bench->visit->options, &error))
        course_free(&bench->course);
    buf_free(&error);
    bench->index = course_find(&bench->course, subject->handle);
    bench->watch = file_watch_of(subject->program.example ? bench->course.path : NULL);
}

void play_on_screen(struct visit *visit, struct playback playback)
{
    static void (*const handlers[])(struct workbench *) = {
        [REQUEST_EDIT] = edit,
        [REQUEST_RELOAD] = reload,
        [REQUEST_SAVE] = save,
        [REQUEST_NEXT_LESSON] = open_next_lesson,
    };
    struct workbench bench = { .visit = visit };
    find_in_course(&bench);
    struct file_watch *outer = terminal_watch(&bench.watch);
    take_up(&bench, playback);
    player_go(&bench.player, visit->options->at_step);
    ask_show_preset(&bench.player, visit->options->preset);
    for (play_mode_run(&bench.player); bench.player.request != REQUEST_RETURN;
         play_mode_run(&bench.player)) {
        const enum request request = bench.player.request;
        visit->quit = request == REQUEST_QUIT || (request == REQUEST_PASTE && open_paste(&bench));
        if (visit->quit)
            break;
        if (request != REQUEST_PASTE)
            handlers[request](&bench);
    }
    terminal_watch(outer);
    put_down(&bench);
    course_free(&bench.course);
}

int command_play(struct subject *subject, const struct options *options)
{
    return terminal_available() ? run_on_screen(subject, options, play_on_screen)
                                : command_trace(subject, options);
}
