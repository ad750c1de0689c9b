#include "ui/painter.h"

#include <curses.h>

static bool coloured;

void painter_start(bool colour)
{
    curs_set(0);
    leaveok(stdscr, true);
    coloured = colour && has_colors() && start_color() == OK && use_default_colors() == OK;
    for (short role = 1; coloured && role < ROLE_COUNT; role++) {
        const struct colour *tone = theme_colour((enum role)role);
        init_pair(role, (short)(COLORS >= 256 ? tone->of_256 : tone->of_8), -1);
    }
}

static attr_t attributes_for(cell_style style)
{
    const bool dims = (style & STYLE_ROLE) == ROLE_FAINT && (!coloured || COLORS < 256);
    return (style & STYLE_BOLD ? A_BOLD : 0) | (style & STYLE_REVERSE ? A_REVERSE : 0) |
           (style & STYLE_UNDERLINE ? A_UNDERLINE : 0) | (dims ? A_DIM : 0);
}

void painter_paint(const struct grid *grid)
{
    cchar_t *row = mem_alloc((size_t)grid->cols * sizeof(*row));
    for (int y = 0; y < grid->rows; y++) {
        int count = 0;
        for (const struct cell *cell = grid_cell(grid, 0, y); cell < grid_cell(grid, 0, y + 1);
             cell++) {
            const wchar_t text[] = { (wchar_t)cell->code, (wchar_t)cell->mark, 0 };
            if (cell->code)
                setcchar(&row[count++], text, attributes_for(cell->style),
                         (short)(coloured ? cell->style & STYLE_ROLE : 0), NULL);
        }
        mvadd_wchnstr(y, 0, row, count);
    }
    free(row);
    refresh();
}
