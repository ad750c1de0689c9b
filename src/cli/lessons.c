/* loopscope lessons, and the gallery: the built-in course, or a folder of a teacher's own. */
#include "base/text.h"
#include "cli/commands.h"
#include "explain/words.h"
#include "ui/browsing.h"
#include "ui/terminal.h"

#include <string.h>

enum {
    HOST_COLS = 9,
    TITLE_COLS = 100
};

static bool load(struct course *course, const char *folder, const struct options *options)
{
    struct buf error = { 0 };
    const bool loaded =
        course_load(course, folder, options->scenario.limits.source_mb << 20, &error);
    if (!loaded)
        complain("%s", error.bytes);
    buf_free(&error);
    return loaded;
}

static void list(const struct course *course)
{
    struct buf text = { 0 };
    int cols = 0;
    vec_each (const struct course_item, item, &course->items)
        cols = MAX(cols, text_cols(item->name));
    vec_each (const struct course_item, item, &course->items) {
        const struct buf *fields = item->program.lesson.fields;
        text_add_padded(&text, item->name, cols + 2);
        text_add_padded(&text, buf_text(&fields[LESSON_HOST]), HOST_COLS);
        text_add_clipped(&text, _(buf_text(&fields[LESSON_TITLE])), TITLE_COLS);
        buf_putc(&text, '\n');
    }
    write_out(&text);
    buf_free(&text);
}

int command_lessons(const char *folder, const struct options *options)
{
    struct course course;
    const bool loaded = load(&course, folder, options);
    if (loaded)
        list(&course);
    course_free(&course);
    return loaded ? STATUS_OK : STATUS_BAD_INPUT;
}

static void open_item(struct gallery *gallery, const struct course_item *item,
                      const struct options *options, struct buf *farewell)
{
    struct subject subject;
    const size_t told = farewell->length;
    if (subject_load(&subject, item->handle, options, &gallery->message) == STATUS_OK) {
        struct playback playback;
        playback_start(&playback, &subject.program, &subject.scenario, DETAIL_STEPS);
        playback_started(&playback);
        (gallery->for_quiz ? quiz_on_screen : play_on_screen)(&subject, options, playback,
                                                              farewell);
        buf_add(&gallery->message, buf_text(farewell) + told,
                strcspn(buf_text(farewell) + told, "\n"));
    }
    subject_free(&subject);
}

static int show_gallery(const char *folder, const struct options *options, bool for_quiz)
{
    struct course course;
    struct gallery gallery = { .course = &course, .for_quiz = for_quiz };
    struct buf farewell = { 0 };
    const bool ready = load(&course, folder, options) && open_screen(options);
    for (const struct course_item *item; ready && (item = browsing_choose(&gallery));)
        open_item(&gallery, item, options, &farewell);
    close_screen(&farewell);
    buf_free(&gallery.filter);
    buf_free(&gallery.message);
    course_free(&course);
    return ready ? STATUS_OK : STATUS_BAD_INPUT;
}

int command_gallery(const char *folder, const struct options *options)
{
    if (terminal_available())
        return show_gallery(folder, options, false);
    if (!folder)
        return command_lessons(NULL, options);
    complain("%s is a folder: on a terminal it opens as a gallery, and loopscope lessons lists it",
             folder);
    return STATUS_BAD_INPUT;
}

int command_quiz_gallery(const char *folder, const struct options *options)
{
    return terminal_available() ? show_gallery(folder, options, true) : command_quiz(NULL, options);
}
