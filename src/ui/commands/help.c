#include "ui/commands/help.h"

#include "explain/glossary.h"
#include "explain/words.h"
#include "view/screens/help.h"
#include "view/screens/run.h"

enum {
    SENTENCE_ROWS = 4 /* from the bottom of the screen */
};

void help_add_glossary(const struct grid *grid, int first, struct buf *out)
{
    SCOPED struct buf text = { 0 };
    grid_text(grid, &text);
    const char *lower = buf_text(&text);
    for (int row = 0; row < first; row++)
        lower = strchr(lower, '\n') + 1;
    glossary_add(lower, out);
    glossary_add(buf_text(&text), out);
}

void help_open_glossary(struct player *player)
{
    const struct grid *drawn = player->drawn;
    struct grid grid = { 0 };
    grid_reset(&grid, player->size.cols, player->size.rows);
    player_draw(player, &grid);
    player->drawn = drawn;
    buf_truncate(&player->panel_text, 0);
    help_add_glossary(&grid, grid.rows - SENTENCE_ROWS, &player->panel_text);
    grid_free(&grid);
    player_open(player, OVERLAY_GLOSSARY);
    player->view.panel = (struct text_panel){ .title = _("Words on this screen"),
                                              .text = buf_text(&player->panel_text) };
}

static int rows_scrolled_by(enum action action, struct rect area)
{
    switch (action) {
    case ACTION_STEP_ON:
    case ACTION_ITEM_DOWN:
    case ACTION_WHEEL_DOWN:
        return 1;
    case ACTION_STEP_BACK:
    case ACTION_ITEM_UP:
    case ACTION_WHEEL_UP:
        return -1;
    case ACTION_PAGE_DOWN:
        return area.rows - 2;
    case ACTION_PAGE_UP:
        return 2 - area.rows;
    default:
        return 0;
    }
}

bool help_scroll(struct text_panel *panel, struct rect area, enum action action)
{
    text_panel_scroll(panel, area, rows_scrolled_by(action, area));
    return rows_scrolled_by(action, area) != 0;
}

void help_act(struct player *player, enum action action)
{
    struct view *view = &player->view;
    const struct scene scene = player_scene(player);
    const struct rect area = screen_body(&scene, player->size.cols, player->size.rows);
    const int rows = rows_scrolled_by(action, area);
    if (rows && view->overlay == OVERLAY_HELP) {
        const int hidden = help_rows_hidden(view, area);
        view->panel.top = CLAMP(view->panel.top + rows, 0, hidden);
    } else if (rows) {
        text_panel_scroll(&view->panel, area, rows);
    } else {
        const bool turns_to_keys = view->overlay == OVERLAY_GLOSSARY && action == ACTION_HELP;
        view->overlay = turns_to_keys ? OVERLAY_HELP : OVERLAY_NONE;
        view->panel.top = 0;
    }
}
