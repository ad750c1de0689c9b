#include "ui/browsing.h"

#include "explain/words.h"
#include "ui/reading.h"
#include "ui/terminal.h"

enum {
    PAGE_ITEMS = 10
};

static bool move(struct gallery *gallery, int key)
{
    const size_t last = MAX(gallery_count(gallery), 1) - 1;
    const size_t distance = key == PRESS_PAGE_DOWN || key == PRESS_PAGE_UP ? PAGE_ITEMS
                            : key == PRESS_HOME || key == PRESS_END        ? last
                                                                           : 1;
    if (key == PRESS_DOWN || key == PRESS_WHEEL_DOWN || key == PRESS_PAGE_DOWN ||
        key == PRESS_END || (key == 'j' && !gallery->typing)) {
        gallery->chosen =
            gallery->on_invitation && distance == 1 ? 0 : MIN(gallery->chosen + distance, last);
        gallery->on_invitation = false;
    } else if (key == PRESS_UP || key == PRESS_WHEEL_UP || key == PRESS_PAGE_UP ||
               key == PRESS_HOME || (key == 'k' && !gallery->typing)) {
        gallery->on_invitation = gallery->chosen == 0 && key != PRESS_HOME;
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
        gallery->chosen = 0;
    } else if (!gallery->typing) {
        gallery->typing = key == '/';
    } else if (keyboard_edit_line(&gallery->filter, key)) {
        gallery->chosen = 0;
        gallery->on_invitation = false;
    }
}

/* A click chooses a lesson, and another opens it. Returns whether this one does. */
static bool click(struct gallery *gallery, const struct grid *grid)
{
    const struct rect pointer = keyboard_pointer();
    const struct hit_region *region = grid_region_at(grid, REGION_ITEM, pointer.x, pointer.y);
    if (!region)
        return false;
    const bool again =
        region->item == (gallery->on_invitation ? GALLERY_INVITATION : gallery->chosen);
    gallery->on_invitation = region->item == GALLERY_INVITATION;
    gallery->chosen = gallery->on_invitation ? 0 : region->item;
    return again;
}

/* That of the chosen lesson, or else of the nearest before it in its chapter. */
static void open_intro(struct gallery *gallery)
{
    const struct course *course = gallery->course;
    for (size_t i = MIN(gallery_index(gallery, gallery->chosen) + 1, course->items.count);
         i-- > 0;) {
        const struct lesson *lesson = &course->items.items[i].program.lesson;
        const char *chapter = lesson_field(lesson, LESSON_CHAPTER);
        const char *intro = lesson_field(lesson, LESSON_INTRO);
        const char *title = *chapter ? chapter : course_title(&course->items.items[i]);
        if (*intro)
            gallery->panel = (struct text_panel){ .title = _(title), .text = _(intro) };
        if (*intro || *chapter)
            break;
    }
    if (!gallery->panel.text)
        buf_puts(&gallery->message, _("This has no introduction."));
}

static void open_glossary(struct gallery *gallery, const struct grid *grid, struct buf *words)
{
    const struct rect body = gallery_body(grid);
    buf_truncate(words, 0);
    reading_gloss(grid, MAX(body.y + body.rows, 0), words);
    gallery->panel =
        (struct text_panel){ .title = _("Words on this screen"), .text = buf_text(words) };
}

static enum browsing_wish open_chosen(struct gallery *gallery)
{
    if (gallery->on_invitation)
        buf_puts(&gallery->message, _("Ready: paste your code now."));
    return !gallery->on_invitation && gallery->chosen < gallery_count(gallery) ? WISH_OPEN
                                                                               : WISH_NONE;
}

/* `words` holds the glossary while that is open. */
static enum browsing_wish press(struct gallery *gallery, int key, const struct grid *grid,
                                struct buf *words)
{
    const int command = gallery->typing ? 0 : key;
    buf_truncate(&gallery->message, 0);
    gallery->is_trouble = false;
    if (key == PRESS_SAVED)
        return WISH_RELOAD;
    if (command == 'q' || command == PRESS_PASTE)
        return command == 'q' ? WISH_QUIT : WISH_PASTE;
    if (gallery->panel.text) {
        if (!reading_scroll(&gallery->panel, gallery_body(grid), key))
            gallery->panel.text = NULL;
    } else if (key == '\n' || key == PRESS_RIGHT || command == ' ' ||
               (key == PRESS_CLICK && click(gallery, grid))) {
        return open_chosen(gallery);
    } else if (command == '?') {
        open_glossary(gallery, grid, words);
    } else if (command == 'i') {
        open_intro(gallery);
    } else if (!move(gallery, key)) {
        edit_filter(gallery, key);
    }
    return WISH_NONE;
}

enum browsing_wish browsing_choose(struct gallery *gallery)
{
    struct grid grid = { 0 };
    struct buf words = { 0 };
    enum browsing_wish wish = WISH_NONE;
    while (!wish) {
        terminal_fit(&grid);
        gallery_draw(gallery, &grid);
        terminal_show(&grid);
        const int key = terminal_wait(-1, -1);
        if (key != PRESS_NONE && key != PRESS_RESIZE)
            wish = press(gallery, key, &grid, &words);
    }
    gallery->typing &= wish == WISH_RELOAD;
    gallery->panel.text = NULL;
    buf_free(&words);
    grid_free(&grid);
    return wish;
}
