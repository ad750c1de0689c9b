/* loopscope PROGRAM: step through it on the screen; edit it, save it, or go on to another. */
#include "cli/commands.h"
#include "explain/paste_noise.h"
#include "explain/races.h"
#include "ui/commands/commands.h"
#include "ui/modes/modes.h"
#include "ui/terminal.h"
#include "ui/tour_player.h"

#include <errno.h>

struct play_session {
    struct visit *visit;
    struct player player;
    struct course course; /* that the program is in; otherwise empty */
    size_t index;         /* its place there, or the number of items */
    struct file_watch watch;
    bool host_switched;
    char *copy; /* owned: the temporary file that e has made, or NULL */
    /* Once S has saved the program elsewhere: whether an editor that is still open changes it. */
    struct file_watch copy_watch;
};

static bool works_on_copy(const struct play_session *session)
{
    return session->copy && str_equal(session->player.saved_as, session->copy);
}

static void tell_of_copy(const struct play_session *session, struct buf *out)
{
    say(out, N_("Your copy is {what}"), .what = session->copy);
}

/* The tour of the whole machine is not among the lessons, and leads to the first. */
static size_t next_index(const struct play_session *session)
{
    const bool is_listed = session->index < session->course.items.count;
    return is_listed ? session->index + 1 : 0;
}

static void tell_player_of_course(struct play_session *session)
{
    struct player *player = &session->player;
    const struct course *course = &session->course;
    player->has_next = next_index(session) < course->items.count;
    player->has_previous = next_index(session) > 1;
    player->in_lecture = session->visit->is_from_gallery || course->examples.count;
    player->has_contents = session->visit->is_from_gallery;
    player->view.course_title = course->items.count ? title_of_course(course) : "";
}

/* Starts a player for the visit's subject. Consumes the playback. */
static void open_player(struct play_session *session, struct playback playback)
{
    const struct subject *subject = session->visit->subject;
    struct player *player = &session->player;
    start_player(player, playback, subject);
    player->no_motion = session->visit->options->no_motion;
    tell_player_of_course(session);
    player->is_paste = session->visit->is_paste;
}

static void tell_of_opening(struct play_session *session)
{
    struct player *player = &session->player;
    paste_noise_say_dropped(player->playback.program, &player->message);
    races_say_unmet(&player->playback, &player->message);
    if (player->is_paste)
        buf_printf(&player->message, "%s%s", player->message.length ? " " : "",
                   _("Esc goes back, e edits, S saves."));
}

static void close_player(struct play_session *session)
{
    if (works_on_copy(session) || file_watch_has_changed(&session->copy_watch)) {
        tell_of_copy(session, session->visit->exit_text);
        buf_putc(session->visit->exit_text, '\n');
    }
    if (session->watch.path == session->copy)
        session->watch.path = NULL;
    free(session->copy);
    session->copy = NULL;
    session->copy_watch.path = NULL;
    session->host_switched = false;
    player_free(&session->player);
}

/* Its number may have changed, as may the examples that follow it. */
static int load_example_again(struct play_session *session, struct subject *fresh,
                              struct buf *error)
{
    const struct visit *visit = session->visit;
    struct course course;
    const int status = subject_load_course(&course, visit->subject->course, visit->options, error);
    if (status != STATUS_OK) {
        course_free(&course);
        return status;
    }
    session->index = course_find_again(&course, &visit->subject->program, session->index);
    course_free(&session->course);
    session->course = course;
    session->watch.path = course.path;
    tell_player_of_course(session);
    return subject_for_lecture(fresh, &course, session->index, visit->options, error);
}

static void replace_subject(struct play_session *session, struct subject fresh)
{
    struct player *player = &session->player;
    struct subject *subject = session->visit->subject;
    /* A host that the user switched to with h is kept. A tour has its own way through the hosts. */
    session->host_switched |=
        !player->tour && player->playback.scenario.host != subject->scenario.host;
    if (session->host_switched && fresh.program.format != FORMAT_PAGE) {
        fresh.scenario.host = player->playback.scenario.host;
        fresh.host_guessed = false;
    }
    if (player->twin)
        pair_end(player);
    subject_free(subject);
    *subject = fresh;
    player->view.clue = player->start.clue = subject_host_clue(subject);
    player_set_tour(player, &subject->tour);
    player_replay(player, scenario_copy(&fresh.scenario), false);
    player->has_rerun = false;
}

/* The old run stays if the file cannot be read. A syntax error replaces it, and is shown. */
static void reload(struct play_session *session)
{
    struct player *player = &session->player;
    const struct program *program = &session->visit->subject->program;
    const char *path = save_current_file(player);
    const char *tour_path = session->visit->subject->tour_path;
    if (!path) {
        player_tell(player, N_("There is no file to reload: e edits a copy."));
        return;
    }
    const bool is_example = program->example && !player->saved_as;
    struct subject fresh = { 0 };
    file_watch_has_changed(&session->watch);
    buf_truncate(&player->message, 0);
    if ((is_example ? load_example_again(session, &fresh, &player->message)
                    : subject_load(&fresh, path, session->visit->options, &player->message)) ||
        (tour_path && subject_load_tour(&fresh, tour_path, &player->message))) {
        subject_free(&fresh);
        return;
    }
    const bool is_same = str_equal(program_text(program), program_text(&fresh.program));
    const size_t step = player->step;
    const size_t callback = player_callback(player);
    const bool is_on_slides = player->view.overlay == OVERLAY_SLIDES;
    replace_subject(session, fresh);
    if (player->is_touring)
        tour_player_seek(player, player->cue);
    else if (is_example && is_same)
        player_go(player, step);
    else if (is_example)
        player_go_to_callback(player, callback, false);
    if (program->lesson.is_only_slides)
        slides_open(player, LESSON_BEFORE, player->deck.shown);
    else if (is_on_slides && !slides_open(player, player->deck_side, player->deck.shown))
        player_open(player, OVERLAY_NONE);
    if (works_on_copy(session))
        tell_of_copy(session, &player->message);
    else
        player_tell(player, N_("Reloaded."));
    buf_puts(&player->message, program->tidying.dropped ? " " : "");
    paste_noise_say_dropped(program, &player->message);
}

/* An editor with a window of its own returns at once, so the copy is watched for its saves. */
static bool make_copy(struct play_session *session)
{
    session->copy = program_save_copy(&session->visit->subject->program);
    if (!session->copy)
        return false;
    session->player.saved_as = mem_strdup(session->copy);
    session->watch = file_watch_of(session->copy);
    SCOPED struct buf note = { 0 };
    tell_of_copy(session, &note);
    terminal_add_exit_note(note.bytes);
    return true;
}

static void edit(struct play_session *session)
{
    if (!save_current_file(&session->player) && !make_copy(session)) {
        say(&session->player.message, N_("Cannot make a copy to edit: {what}"),
            .what = strerror(errno));
        return;
    }
    const bool edited = terminal_run_editor(save_current_file(&session->player));
    reload(session);
    if (!edited)
        player_tell(&session->player,
                    N_("The editor failed. Set VISUAL or EDITOR to one that you have."));
}

/* From then on, e and r go to the saved file. */
static void save(struct play_session *session)
{
    struct player *player = &session->player;
    const char *text = program_text(&session->visit->subject->program);
    if (!file_write(player->typed.bytes, text, strlen(text))) {
        say(&player->message, N_("Not saved: {what}"), .what = strerror(errno));
        return;
    }
    /* If the copy holds edits that were not loaded, the user is told its name on leaving. */
    if (works_on_copy(session)) {
        const bool is_whole = file_holds_only(session->copy, text);
        session->copy_watch =
            is_whole ? file_watch_of(session->copy) : (struct file_watch){ .path = session->copy };
        session->watch.path = NULL;
    }
    save_take_name(player);
    say(&player->message, N_("Saved as {what}"), .what = player->saved_as);
}

/* One that cannot be opened is told of, and the next press goes past it. */
static void open_neighbour(struct play_session *session)
{
    struct visit *visit = session->visit;
    struct player *player = &session->player;
    const bool goes_on = player->request == REQUEST_NEXT_LESSON;
    const int speed = player->speed;
    struct subject next;
    session->index = goes_on ? next_index(session) : session->index - 1;
    buf_truncate(&player->message, 0);
    if (subject_for_lecture(&next, &session->course, session->index, visit->options,
                            &player->message)) {
        subject_free(&next);
        tell_player_of_course(session);
        return;
    }
    close_player(session);
    subject_free(visit->subject);
    *visit->subject = next;
    open_player(session, subject_begin(visit->subject));
    player->start.speed = speed;
    /* Going back leads to where a lesson ends: its last slide, or its tour's end or its run's. */
    const size_t place = goes_on ? 0 : SIZE_MAX;
    tour_player_seek(player, place);
    if (!player->tour)
        player_go(player, place);
    slides_open(player,
                goes_on || next.program.lesson.is_only_slides ? LESSON_BEFORE : LESSON_AFTER,
                place);
    tell_of_opening(session);
}

/* What the command line said of this program's run does not hold for another's. */
static bool open_paste(struct play_session *session)
{
    struct options options = *session->visit->options;
    options.scenario.inputs.count = options.scenario.races.count = 0;
    options.scenario.late_waits.count = 0;
    options.scenario.arguments.count = options.scenario.environment.count = 0;
    options.scenario.standard_input = NULL;
    options.scenario.input_spool = NULL;
    options.at_step = 0;
    options.tour = options.saved_tour = NULL;
    return visit_paste(play_on_screen, &options, session->visit->exit_text,
                       &session->player.message);
}

static void find_in_course(struct play_session *session)
{
    const struct subject *subject = session->visit->subject;
    SCOPED struct buf error = { 0 };
    if (subject->in_course &&
        subject_load_course(&session->course, subject->course, session->visit->options, &error))
        course_free(&session->course);
    session->index = course_find(&session->course, subject->handle);
    session->watch = file_watch_of(subject->program.example ? session->course.path : NULL);
}

void play_on_screen(struct visit *visit, struct playback playback)
{
    static void (*const handlers[])(struct play_session *) = {
        [REQUEST_EDIT] = edit,
        [REQUEST_RELOAD] = reload,
        [REQUEST_SAVE] = save,
        [REQUEST_NEXT_LESSON] = open_neighbour,
        [REQUEST_PREVIOUS_LESSON] = open_neighbour,
    };
    struct play_session session = { .visit = visit };
    find_in_course(&session);
    struct file_watch *outer = terminal_watch(&session.watch);
    open_player(&session, playback);
    session.player.tour_file = visit->options->saved_tour;
    session.player.start.step = visit->options->at_step;
    session.player.start.preset = visit->options->preset;
    tour_player_seek(&session.player, 0);
    tell_of_opening(&session);
    if (visit->is_from_gallery || visit->subject->program.lesson.is_only_slides)
        slides_open(&session.player, LESSON_BEFORE, 0);
    for (play_mode_run(&session.player); session.player.request != REQUEST_RETURN;
         play_mode_run(&session.player)) {
        const enum request request = session.player.request;
        visit->quit = request == REQUEST_QUIT || (request == REQUEST_PASTE && open_paste(&session));
        if (visit->quit)
            break;
        if (request != REQUEST_PASTE)
            handlers[request](&session);
    }
    terminal_watch(outer);
    close_player(&session);
    course_free(&session.course);
}

/* Starts the file of --save-tour. False after complaining. */
static bool begin_saved_tour(const struct options *options)
{
    const char *path = options->saved_tour;
    const bool is_followed = options->tour && is_same_file(path, options->tour);
    const char *fault = is_followed ? "it is the tour to follow" : tour_save(path, NULL, 0);
    if (fault)
        complain("cannot save the tour as %s: %s", path, fault);
    return !fault;
}

int command_play(struct subject *subject, const struct options *options)
{
    if (!terminal_available())
        return command_trace(subject, options);
    if (options->saved_tour && !begin_saved_tour(options))
        return STATUS_BAD_INPUT;
    return run_on_screen(subject, options, play_on_screen);
}
