/* Every key, in groups, one action to a row. */
#include "view/draw/widgets.h"
#include "view/screens/parts.h"

enum {
    KEY_COLS = 13,
    COLUMN_COLS = 40,
    WIDEST_COLUMN = 50,
};

/* Returns the row after it. A NULL grid only measures. */
static int draw_group(const struct view *view, enum key_group group, struct grid *grid,
                      struct rect area, int row)
{
    static const char *const titles[KEY_GROUP_COUNT] = { [KEYS_MOVING] = N_("Moving"),
                                                         [KEYS_PRESENTING] = N_("Presenting"),
                                                         [KEYS_ASKING] = N_("Asking"),
                                                         [KEYS_CHANGING] = N_("Changing") };
    if (row >= 0 && row < area.rows)
        draw_heading(grid, (struct rect){ area.x, area.y + row, area.cols, 1 }, _(titles[group]));
    row++;
    for (const struct key_help *key = view->key_help; key->group < KEY_GROUP_COUNT; key++) {
        if (!key->help || key->group != group)
            continue;
        struct pen pen = pen_in(grid, area, row++);
        pen_text(&pen, STYLE_BOLD, _(key->keys));
        pen.x = MAX(pen.x + 1, area.x + KEY_COLS);
        pen_text(&pen, ROLE_PLAIN, _(key->help));
    }
    return row;
}

/* Returns the rows of the longest column. */
static int draw_columns(const struct view *view, struct grid *grid, struct rect area, int top)
{
    const int columns = area.cols >= 2 * COLUMN_COLS ? 2 : 1;
    const int cols = MIN(area.cols / columns, WIDEST_COLUMN);
    const int groups_in_column = KEY_GROUP_COUNT / columns;
    int longest = 0;
    int row = 0;
    for (int group = 0; group < KEY_GROUP_COUNT; group++) {
        const struct rect column = { area.x + group / groups_in_column * cols, area.y, cols,
                                     area.rows };
        row = group % groups_in_column ? row + (area.rows >= SMALLEST_ROWS) : -top;
        row = draw_group(view, (enum key_group)group, grid, rect_inset(column, 1), row);
        longest = MAX(longest, row + top);
    }
    return longest;
}

int help_rows_hidden(const struct view *view, struct rect area)
{
    const int rows = draw_columns(view, NULL, area, 0);
    return rows > area.rows ? rows - area.rows + 1 : 0;
}

void help_draw(const struct view *view, struct grid *grid, struct rect area)
{
    const int hidden = help_rows_hidden(view, area);
    const int top = MIN(view->panel.top, hidden);
    struct pen last = pen_in(grid, rect_inset(area, 1), area.rows - 1);
    area.rows -= hidden > 0;
    draw_columns(view, grid, area, top);
    draw_hidden_counts(&last, (size_t)top, (size_t)(hidden - top));
}
