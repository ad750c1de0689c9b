#include "view/fold.h"

enum {
    MARKER_COLS = 2
};

static const struct cell *cell_at(struct long_row text, int x)
{
    return grid_cell(text.wide, x, text.row);
}

static int end_of(struct long_row text)
{
    int end = text.wide->cols;
    while (end > 0 && cell_at(text, end - 1)->code == ' ')
        end--;
    return end;
}

static int skip_spaces(struct long_row text, int x, int end)
{
    while (x < end && cell_at(text, x)->code == ' ')
        x++;
    return x;
}

static bool may_break_before(struct long_row text, int x)
{
    const uint32_t before = cell_at(text, x - 1)->code;
    const uint32_t after = cell_at(text, x)->code;
    if (before == '(')
        return after != ')' && cell_at(text, x - 2)->code != '(';
    const bool follows_wide = before == 0;
    return after == ' ' || before == ',' || before == ';' || follows_wide;
}

/* Between words if that wastes no more than half of the room, and never inside a character. */
static int break_point(struct long_row text, int from, int room)
{
    const int limit = from + room;
    for (int x = limit; x > from + room / 2; x--) {
        if (may_break_before(text, x))
            return x;
    }
    return cell_at(text, limit)->code ? limit : limit - 1;
}

/* The last arrow in a range, or 0. A callback's body reads best whole, on a row of its own. */
static int after_arrow(struct long_row text, int earliest, int latest)
{
    for (int x = latest; x >= MAX(earliest, 2); x--) {
        if (cell_at(text, x - 2)->code == '=' && cell_at(text, x - 1)->code == '>')
            return x;
    }
    return 0;
}

/* The bar beside an await's callback goes on down the rows of a line. */
static void begin_later_row(struct long_row text, struct pen *pen, int indent)
{
    const int left = pen->x;
    const struct cell *last = cell_at(text, text.gutter_cols - 1);
    pen_fill(pen, ROLE_PLAIN, " ", left + text.gutter_cols - 1);
    pen_text(pen, last->style, last->code == U'┃' ? "┃" : " ");
    pen_fill(pen, ROLE_PLAIN, " ", left + indent - MARKER_COLS);
    pen_text(pen, ROLE_FAINT, "↳ ");
}

int fold_row(struct long_row text, struct grid *grid, struct rect area)
{
    const int end = end_of(text);
    const int indent =
        CLAMP(skip_spaces(text, text.gutter_cols, end), text.gutter_cols, area.cols / 3) +
        MARKER_COLS;
    int row = 0;
    for (int from = 0; row == 0 || (from < end && row < area.rows); row++) {
        const int room = row ? area.cols - indent : area.cols;
        const bool is_last = end - from <= room || row == area.rows - 1;
        const int arrow = is_last ? 0 : after_arrow(text, end - (area.cols - indent), from + room);
        const int until = is_last ? end : arrow > from ? arrow : break_point(text, from, room);
        struct pen pen = pen_in(grid, area, row);
        if (row)
            begin_later_row(text, &pen, indent);
        pen_cells(&pen, cell_at(text, from), until - from);
        from = skip_spaces(text, until, end);
    }
    return row;
}
