/* loopscope lessons, and the gallery: the built-in course, or a teacher's own. */
#include "cli/commands.h"
#include "ui/modes/modes.h"
#include "ui/terminal.h"

enum {
    HOST_COLS = 9,
    TITLE_COLS = 100
};

int command_lessons(struct course *course, const struct options *options UNUSED)
{
    SCOPED struct buf text = { 0 };
    int cols = 0;
    vec_each (const struct course_item, item, &course->items)
        cols = MAX(cols, text_cols(item->name));
    if (!course_has_code(course)) {
        complain("%s has slides, but no example", course->path);
        return STATUS_OK;
    }
    vec_each (const struct course_item, item, &course->items) {
        const struct lesson *lesson = &item->program.lesson;
        const uint32_t faulty_line = item->program.tidying.line;
        text_add_padded(&text, item->name, cols + 2);
        text_add_padded(&text, lesson_field(lesson, LESSON_HOST), HOST_COLS);
        text_add_clipped(&text, _(lesson_field(lesson, LESSON_TITLE)), TITLE_COLS);
        if (faulty_line)
            say(&text, N_(" (cannot run: line {line})"), .line = faulty_line + item->lines_before);
        buf_putc(&text, '\n');
    }
    write_out(&text);
    return STATUS_OK;
}

struct gallery_session {
    struct course *course; /* borrowed, and replaced when its file is saved */
    const struct options *options;
    screen_activity *activity;
    struct gallery gallery;
    struct file_watch watch;
    struct buf exit_text;
};

/* Shows the end of the script, if that comes at once. Moving through the list must not wait. */
static bool draw_stage(void *context, struct grid *grid)
{
    FREED_BY(subject_free) struct subject subject;
    SCOPED struct buf error = { 0 };
    const struct gallery_session *session = context;
    if (subject_from_item(&subject, session->course, gallery_index(&session->gallery),
                          session->options, &error))
        return false;
    FREED_BY(player_free) struct player player;
    size_t step = 0;
    subject.scenario.input_spool = NULL;
    start_player(&player, subject_begin(&subject), &subject);
    run_next_rest(&player.playback, 0, &step);
    player_go(&player, step);
    player.view.hides_words = true;
    player_draw(&player, grid);
    return true;
}

static bool tell_of_warning(struct gallery *gallery)
{
    const char *warnings = buf_text(&gallery->course->examples.warnings);
    buf_add(&gallery->message, warnings, strcspn(warnings, "\n"));
    return gallery->is_error = *warnings != '\0';
}

/* The choice and the scores stay with their examples. The old course stays if this one is bad. */
static void reload(struct gallery_session *session)
{
    struct gallery *gallery = &session->gallery;
    const struct course *old = session->course;
    struct course fresh;
    buf_truncate(&gallery->message, 0);
    gallery->is_error = subject_load_course(&fresh, old->path, session->options, &gallery->message);
    if (gallery->is_error) {
        course_free(&fresh);
        return;
    }
    struct score *scores = mem_alloc(fresh.items.count * sizeof(*scores));
    for (size_t i = 0; i < old->items.count; i++) {
        if (gallery->scores[i].asked)
            scores[course_find_again(&fresh, &old->items.items[i].program, i)] = gallery->scores[i];
    }
    const size_t index = MIN(gallery_index(gallery), old->items.count - 1);
    const size_t chosen = course_find_again(&fresh, &old->items.items[index].program, index);
    course_free(session->course);
    free(gallery->scores);
    *session->course = fresh;
    session->watch.path = fresh.path;
    gallery->scores = scores;
    gallery_choose(gallery, chosen);
    if (!tell_of_warning(gallery))
        buf_puts(&gallery->message, _("Reloaded."));
}

/* The user comes back to the lesson that they left from, which may be a later one. */
static void open_chosen(struct gallery_session *session, screen_activity *activity)
{
    struct gallery *gallery = &session->gallery;
    const size_t index = gallery_index(gallery);
    FREED_BY(subject_free) struct subject subject;
    struct visit visit = { .subject = &subject,
                           .options = session->options,
                           .exit_text = &session->exit_text,
                           .is_from_gallery = true };
    gallery->is_error = (activity == play_on_screen ? subject_for_lecture : subject_from_item)(
        &subject, session->course, index, session->options, &gallery->message);
    if (!gallery->is_error)
        activity(&visit, subject_begin(&subject));
    if (visit.score.asked)
        gallery->scores[index] = visit.score;
    if (file_watch_has_changed(&session->watch))
        reload(session);
    const size_t last = course_find(session->course, subject.handle);
    if (last < session->course->items.count)
        gallery_choose(gallery, last);
}

static void add_totals(struct gallery_session *session)
{
    for (size_t i = 0; i < session->course->items.count; i++) {
        const char *chapter =
            lesson_field(&session->course->items.items[i].program.lesson, LESSON_CHAPTER);
        const struct score total = gallery_total(&session->gallery, i);
        if (!*chapter || !total.asked)
            continue;
        say(&session->exit_text, N_("Total for {what}: {n} of {line}"), .what = _(chapter),
            .n = (int64_t)total.right, .line = (uint32_t)total.asked);
        buf_putc(&session->exit_text, '\n');
    }
}

static void handle_request(struct gallery_session *session, enum gallery_request request)
{
    struct gallery *gallery = &session->gallery;
    const size_t told = session->exit_text.length;
    if (request == GALLERY_RELOAD) {
        reload(session);
    } else if (request == GALLERY_OPEN || request == GALLERY_INTRO) {
        open_chosen(session, request == GALLERY_OPEN ? session->activity : play_on_screen);
    } else {
        visit_paste(session->activity, session->options, &session->exit_text, &gallery->message);
        gallery->is_error = true;
    }
    const char *added = buf_text(&session->exit_text) + told;
    if (*added) {
        buf_truncate(&gallery->message, 0);
        buf_add(&gallery->message, added, strcspn(added, "\n"));
        gallery->is_error = false;
    }
}

static int show_gallery(struct course *course, const struct options *options,
                        screen_activity *activity)
{
    if (!open_screen(options))
        return STATUS_BAD_INPUT;
    struct gallery_session session = {
        .course = course,
        .options = options,
        .activity = activity,
        .gallery = { .course = course,
                     .scores = mem_alloc(course->items.count * sizeof(struct score)),
                     .for_quiz = activity == quiz_on_screen },
        .watch = file_watch_of(course->examples.count ? course->path : NULL),
    };
    struct gallery *gallery = &session.gallery;
    struct course_item tour = { .name = (char[]){ TOUR_LESSON } };
    if (!gallery->for_quiz && !course->path && course_open_lesson(&tour.program, tour.name))
        gallery->tour = &tour;
    gallery->chosen = gallery->tour ? 0 : gallery_first_lesson(gallery);
    gallery->draw_stage = gallery->for_quiz ? NULL : draw_stage;
    gallery->context = &session;
    tell_of_warning(gallery);
    terminal_watch(&session.watch);
    for (enum gallery_request request;
         (request = gallery_mode_run(&session.gallery)) != GALLERY_QUIT;)
        handle_request(&session, request);
    terminal_watch(NULL);
    add_totals(&session);
    close_screen(&session.exit_text);
    program_free(&tour.program);
    free(session.gallery.scores);
    buf_free(&session.gallery.filter);
    buf_free(&session.gallery.message);
    return STATUS_OK;
}

/* Notes with no code have no list to choose from. */
static int show_slides(const struct course *course, const struct options *options)
{
    FREED_BY(subject_free) struct subject subject;
    SCOPED struct buf error = { 0 };
    const int status = subject_from_item(&subject, course, 0, options, &error);
    if (status == STATUS_OK)
        return command_play(&subject, options);
    complain("%s", error.bytes);
    return status;
}

int command_gallery(struct course *course, const struct options *options)
{
    if (terminal_available() && course_has_code(course))
        return show_gallery(course, options, play_on_screen);
    if (terminal_available())
        return show_slides(course, options);
    if (course->examples.count == 1)
        return run_with_program(command_play, course->path, options);
    if (!course->path || course->examples.count)
        return command_lessons(course, options);
    complain("%s is a folder: on a terminal it opens as a gallery, and loopscope lessons lists it",
             course->path);
    return STATUS_BAD_INPUT;
}

int command_quiz_gallery(struct course *course, const struct options *options)
{
    if (!course_has_code(course))
        return run_with_program(command_quiz, course->path, options);
    return terminal_available() ? show_gallery(course, options, quiz_on_screen)
                                : command_quiz(NULL, options);
}
