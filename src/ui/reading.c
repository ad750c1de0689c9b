#include "ui/reading.h"

#include "explain/glossary.h"
#include "explain/words.h"
#include "ui/keys.h"
#include "view/screen.h"

#include <string.h>

enum {
    SENTENCE_ROWS = 3 /* from the bottom of the screen */
};

void reading_gloss(const struct grid *grid, int first, struct buf *out)
{
    struct buf text = { 0 };
    grid_text(grid, &text);
    const char *lower = buf_text(&text);
    for (int row = 0; row < first; row++)
        lower = strchr(lower, '\n') + 1;
    glossary_add(lower, out);
    glossary_add(buf_text(&text), out);
    buf_free(&text);
}

static void tell_keys(struct player *player)
{
    player_tell(player, player->view.overlay == OVERLAY_GLOSSARY
                            ? N_("? lists the keys, ↓↑ scroll, Esc closes.")
                            : N_("Space begins, ↓↑ scroll."));
}

static void open_sheet(struct player *player, enum overlay overlay, const char *title)
{
    player_open(player, overlay);
    player->view.sheet = (struct sheet){ .title = title, .text = buf_text(&player->sheet) };
    tell_keys(player);
}

void reading_open_glossary(struct player *player, enum action action)
{
    (void)action;
    const struct grid *drawn = player->drawn;
    struct grid grid = { 0 };
    grid_reset(&grid, player->size.cols, player->size.rows);
    player_draw(player, &grid);
    player->drawn = drawn;
    buf_truncate(&player->sheet, 0);
    reading_gloss(&grid, grid.rows - SENTENCE_ROWS, &player->sheet);
    grid_free(&grid);
    open_sheet(player, OVERLAY_GLOSSARY, _("Words on this screen"));
}

void reading_open_intro(struct player *player)
{
    const struct lesson *lesson = &player->playback.program->lesson;
    const char *chapter = lesson_field(lesson, LESSON_CHAPTER);
    buf_truncate(&player->sheet, 0);
    buf_puts(&player->sheet, _(lesson_field(lesson, LESSON_INTRO)));
    if (player->sheet.length)
        open_sheet(player, OVERLAY_INTRO,
                   _(*chapter ? chapter : lesson_field(lesson, LESSON_TITLE)));
}

bool reading_scroll(struct sheet *sheet, struct rect area, int key)
{
    const enum action action = keys_action(key);
    const int page = area.rows - 2;
    const int rows =
        action == ACTION_STEP_ON || action == ACTION_ITEM_DOWN || action == ACTION_WHEEL_DOWN ? 1
        : action == ACTION_STEP_BACK || action == ACTION_ITEM_UP || action == ACTION_WHEEL_UP ? -1
        : action == ACTION_PAGE_DOWN                                                          ? page
        : action == ACTION_PAGE_UP ? -page
                                   : 0;
    sheet_scroll(sheet, area, rows);
    return rows != 0;
}

void reading_press(struct player *player, int key)
{
    struct view *view = &player->view;
    const struct rect area = screen_sheet_area(view, player->size.cols, player->size.rows);
    if (view->overlay != OVERLAY_HELP && reading_scroll(&view->sheet, area, key))
        tell_keys(player);
    else if (view->overlay == OVERLAY_GLOSSARY && keys_action(key) == ACTION_HELP)
        view->overlay = OVERLAY_HELP;
    else
        view->overlay = OVERLAY_NONE;
}
