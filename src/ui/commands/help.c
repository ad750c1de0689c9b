/* The glossary, and the list of keys. */
#include "ui/commands/commands.h"
#include "view/screens/parts.h"
#include "view/screens/run.h"

enum {
    SENTENCE_ROWS = 4 /* from the bottom of the screen */
};

struct text_panel help_glossary(const struct grid *grid, int first, struct buf *out)
{
    SCOPED struct buf text = { 0 };
    grid_text(grid, &text);
    const char *lower = buf_text(&text);
    for (int row = 0; row < first; row++)
        lower = strchr(lower, '\n') + 1;
    buf_truncate(out, 0);
    glossary_add(lower, out);
    glossary_add(buf_text(&text), out);
    return (struct text_panel){ .title = _("Words on this screen"), .text = buf_text(out) };
}

#define AS_HELP(name, command, group, label, help, ...) { KEYS_##group, label, help },

void help_open(struct player *player, enum action action UNUSED)
{
    static const struct key_help keys[] = { ACTIONS(AS_HELP){ .group = KEY_GROUP_COUNT } };
    player->view.key_help = keys;
    const struct grid *drawn = player->drawn;
    FREED_BY(grid_free) struct grid grid = { 0 };
    grid_reset(&grid, player->size.cols, player->size.rows);
    player_draw(player, &grid);
    player->drawn = drawn;
    player->view.panel = help_glossary(&grid, grid.rows - SENTENCE_ROWS, &player->panel_text);
    player_open(player, OVERLAY_GLOSSARY);
}

bool help_scroll(struct text_panel *panel, int hidden, struct rect area, enum action action)
{
    const int pages = (action == ACTION_PAGE_DOWN) - (action == ACTION_PAGE_UP);
    const int rows = action_direction(action) + pages * (area.rows - 2);
    panel->top = CLAMP(panel->top + rows, 0, hidden);
    return rows != 0;
}

void help_act(struct player *player, enum action action)
{
    struct view *view = &player->view;
    const struct scene scene = player_scene(player);
    const struct rect area = screen_body(&scene, player->size.cols, player->size.rows);
    const int hidden = view->overlay == OVERLAY_HELP ? help_rows_hidden(view, area)
                                                     : text_panel_rows_hidden(&view->panel, area);
    if (!help_scroll(&view->panel, hidden, area, action)) {
        const bool turns_to_keys = view->overlay == OVERLAY_GLOSSARY && action == ACTION_HELP;
        view->overlay = turns_to_keys ? OVERLAY_HELP : OVERLAY_NONE;
        view->panel.top = 0;
    }
}
