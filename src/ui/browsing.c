#include "ui/browsing.h"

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
        key == PRESS_END || (key == 'j' && !gallery->typing))
        gallery->chosen = MIN(gallery->chosen + distance, last);
    else if (key == PRESS_UP || key == PRESS_WHEEL_UP || key == PRESS_PAGE_UP ||
             key == PRESS_HOME || (key == 'k' && !gallery->typing))
        gallery->chosen -= MIN(gallery->chosen, distance);
    else
        return false;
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
    } else if (terminal_edit_line(&gallery->filter, key)) {
        gallery->chosen = 0;
    }
}

/* A click chooses a lesson, and another opens it. Returns whether this one does. */
static bool click(struct gallery *gallery, const struct grid *grid)
{
    const struct rect pointer = terminal_pointer();
    const struct spot *spot = grid_spot_at(grid, SPOT_ITEM, pointer.x, pointer.y);
    const bool again = spot && spot->item == gallery->chosen;
    if (spot)
        gallery->chosen = spot->item;
    return again;
}

const struct course_item *browsing_choose(struct gallery *gallery)
{
    struct grid grid = { 0 };
    const struct course_item *item = NULL;
    for (bool quit = false; !item && !quit;) {
        terminal_fit(&grid);
        gallery_draw(gallery, &grid);
        terminal_show(&grid);
        const int key = terminal_wait(-1, -1);
        buf_truncate(&gallery->message, 0);
        quit = key == 'q' && !gallery->typing;
        if (key == '\n' || key == PRESS_RIGHT || (key == ' ' && !gallery->typing) ||
            (key == PRESS_CLICK && click(gallery, &grid)))
            item = gallery_item(gallery, gallery->chosen);
        else if (!move(gallery, key))
            edit_filter(gallery, key);
    }
    gallery->typing = false;
    grid_free(&grid);
    return item;
}
