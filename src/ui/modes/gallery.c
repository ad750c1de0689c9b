/* Lets the user choose from a gallery. */
#include "ui/commands/commands.h"
#include "ui/keyboard.h"
#include "ui/keys.h"
#include "ui/modes/modes.h"

enum {
    PAGE_ITEMS = 10
};

struct gallery_mode {
    struct gallery *gallery;
    struct buf glossary; /* the text of the panel, while that shows the glossary */
    enum gallery_request request;
};

static bool move(struct gallery *gallery, int key)
{
    const size_t last = gallery_first_lesson(gallery) + gallery_count(gallery) - 1;
    const size_t distance = key == PRESS_PAGE_DOWN || key == PRESS_PAGE_UP ? PAGE_ITEMS
                            : key == PRESS_HOME || key == PRESS_END        ? last
                                                                           : 1;
    if (key == PRESS_DOWN || key == PRESS_WHEEL_DOWN || key == PRESS_PAGE_DOWN ||
        key == PRESS_END || (key == 'j' && !gallery->typing)) {
        gallery->chosen = MIN(gallery->chosen + distance, last);
    } else if (key == PRESS_UP || key == PRESS_WHEEL_UP || key == PRESS_PAGE_UP ||
               key == PRESS_HOME || (key == 'k' && !gallery->typing)) {
        gallery->chosen -= MIN(gallery->chosen, distance);
    } else {
        return false;
    }
    return true;
}

static void edit_filter(struct gallery *gallery, int key)
{
    if (key == PRESS_ESCAPE) {
        gallery->typing = false;
        buf_truncate(&gallery->filter, 0);
        gallery->chosen = gallery_first_lesson(gallery);
    } else if (!gallery->typing) {
        gallery->typing = key == '/';
    } else if (keyboard_edit_line(&gallery->filter, key)) {
        gallery->chosen = gallery_first_lesson(gallery);
    }
}

/* A click chooses a lesson, and another opens it. Returns whether this one does. */
static bool click(struct gallery *gallery, const struct keypress *press)
{
    const struct hit_region *region =
        grid_region_at(press->drawn, REGION_ITEM, press->pointer.x, press->pointer.y);
    if (!region)
        return false;
    const bool again = region->item == gallery->chosen;
    gallery->chosen = region->item;
    return again;
}

/* Chooses the nearest lesson in the chapter that has slides, from the chosen one back. */
static enum gallery_request open_intro(struct gallery *gallery)
{
    const struct course *course = gallery->course;
    const size_t chosen = gallery_index(gallery);
    for (size_t i = chosen < course->items.count ? chosen + 1 : 1; i-- > 0;) {
        const struct lesson *lesson = &course->items.items[i].program.lesson;
        if (lesson_has_slides_before(lesson)) {
            gallery_choose(gallery, i);
            return GALLERY_INTRO;
        }
        if (*lesson_field(lesson, LESSON_CHAPTER))
            break;
    }
    buf_puts(&gallery->message, _("This has no introduction."));
    return GALLERY_NONE;
}

static enum gallery_request open_chosen(struct gallery *gallery)
{
    if (gallery->chosen + 1 == gallery_first_lesson(gallery))
        buf_puts(&gallery->message, _("Ready: paste your code now."));
    else if (gallery->chosen < gallery_first_lesson(gallery) + gallery_count(gallery))
        return GALLERY_OPEN;
    return GALLERY_NONE;
}

/* A clicker sends PageDown, which anywhere else moves through the list. */
static bool starts_lecture(const struct gallery *gallery, int key)
{
    const struct course *course = gallery->course;
    return key == PRESS_PAGE_DOWN && !gallery->for_quiz && course->examples.count &&
           !gallery_index(gallery) &&
           lesson_has_slides_before(&course->items.items[0].program.lesson);
}

static enum gallery_request act(struct gallery_mode *mode, const struct keypress *press)
{
    struct gallery *gallery = mode->gallery;
    const int key = press->key;
    const int command = gallery->typing ? 0 : key;
    const struct rect body = gallery_body(press->drawn);
    buf_truncate(&gallery->message, 0);
    gallery->is_error = false;
    if (key == PRESS_SAVED)
        return GALLERY_RELOAD;
    if (command == 'q' || command == PRESS_PASTE)
        return command == 'q' ? GALLERY_QUIT : GALLERY_PASTE;
    if (gallery->panel.text) {
        const int hidden = text_panel_rows_hidden(&gallery->panel, body);
        if (!help_scroll(&gallery->panel, hidden, body, keys_action(key)))
            gallery->panel.text = NULL;
    } else if (key == '\n' || key == PRESS_RIGHT || command == ' ' ||
               starts_lecture(gallery, key) || (key == PRESS_CLICK && click(gallery, press))) {
        return open_chosen(gallery);
    } else if (command == '?') {
        gallery->panel = help_glossary(press->drawn, MAX(body.y + body.rows, 0), &mode->glossary);
    } else if (command == 'i') {
        return open_intro(gallery);
    } else if (!move(gallery, key)) {
        edit_filter(gallery, key);
    }
    return GALLERY_NONE;
}

static bool press(void *state, const struct keypress *press)
{
    struct gallery_mode *mode = state;
    mode->request = act(mode, press);
    return mode->request != GALLERY_NONE;
}

static void draw(void *state, struct grid *grid)
{
    const struct gallery_mode *mode = state;
    gallery_draw(mode->gallery, grid);
}

enum gallery_request gallery_mode_run(struct gallery *gallery)
{
    struct gallery_mode mode = { .gallery = gallery };
    input_loop_run(&(struct mode){ .press = press, .draw = draw }, &mode);
    gallery->typing &= mode.request == GALLERY_RELOAD;
    gallery->panel.text = NULL;
    buf_free(&mode.glossary);
    return mode.request;
}
