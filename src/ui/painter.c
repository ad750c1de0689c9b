#include "ui/painter.h"

#include "base/system.h"

#include <curses.h>
#include <locale.h>
#include <term.h>
#include <wchar.h>

static enum {
    PALETTE_NONE,
    PALETTE_BASIC,
    PALETTE_FULL
} palette;

/* Older Macs have only the second. */
bool painter_choose_locale(void)
{
    return setlocale(LC_CTYPE, "C.UTF-8") || setlocale(LC_CTYPE, "en_US.UTF-8") ||
           (system_locale_is_utf8() && setlocale(LC_CTYPE, ""));
}

/* A direct-colour terminal takes a colour's number for its red, green and blue. */
static int number_for(int colour)
{
    return COLORS > 256 ? theme_rgb(colour) : colour;
}

/* With fewer than 256 colours the terminal keeps its background, so styles differ only by role. */
static short pair_for(cell_style style)
{
    if (palette == PALETTE_FULL)
        return (short)(1 + (style & (STYLE_ROLE | STYLE_BACKGROUND)));
    return (short)(palette == PALETTE_BASIC ? style & STYLE_ROLE : 0);
}

void painter_start(bool colour)
{
    curs_set(0);
    leaveok(stdscr, true);
    const bool coloured =
        colour && has_colors() && start_color() == OK && use_default_colors() == OK;
    palette = !coloured ? PALETTE_NONE : COLORS < 256 ? PALETTE_BASIC : PALETTE_FULL;
    for (enum role role = 1; palette == PALETTE_BASIC && role < ROLE_COUNT; role++)
        init_extended_pair(pair_for(role), theme_basic_colour(role), -1);
    for (cell_style style = 0; palette == PALETTE_FULL && style <= (STYLE_ROLE | STYLE_BACKGROUND);
         style++) {
        if ((style & STYLE_ROLE) < ROLE_COUNT)
            init_extended_pair(pair_for(style), number_for(theme_foreground(style)),
                               number_for(theme_background(style)));
    }
    /* Cast players and multiplexers often erase to their own background, so write every space. */
    back_color_erase = false;
}

static attr_t attributes_for(cell_style style)
{
    const enum role role = style & STYLE_ROLE;
    const bool dims = (role == ROLE_FAINT || role == ROLE_LINE) && palette != PALETTE_FULL;
    return (style & STYLE_BOLD ? A_BOLD : 0) | (style & STYLE_SOLID ? A_REVERSE : 0) |
           (dims ? A_DIM : 0);
}

static void set_cell(cchar_t *out, const struct cell *cell, uint32_t code)
{
    const wchar_t text[] = { (wchar_t)code, (wchar_t)cell->mark, 0 };
    setcchar(out, text, attributes_for(cell->style),
             pair_for(cell->style & STYLE_SOLID ? cell->style & STYLE_ROLE : cell->style), NULL);
}

/* Curses measures with the C library. Where that differs, the rest of the row would be pushed. */
static int fill_row(cchar_t *row, const struct cell *cells, int cols)
{
    int count = 0;
    for (int x = 0; x < cols; x++) {
        if (!cells[x].code)
            continue;
        const int width = x + 1 < cols && !cells[x + 1].code ? 2 : 1;
        const bool fits = cells[x].code < 0x7F || wcwidth((wchar_t)cells[x].code) == width;
        for (int part = 0; part < (fits ? 1 : width); part++)
            set_cell(&row[count++], &cells[x], fits ? cells[x].code : '?');
    }
    return count;
}

void painter_paint(const struct grid *grid)
{
    SCOPED cchar_t *row = mem_alloc((size_t)grid->cols * sizeof(*row));
    for (int y = 0; y < grid->rows; y++) {
        const int count = fill_row(row, grid_cell(grid, 0, y), grid->cols);
        mvadd_wchnstr(y, 0, row, count);
    }
    refresh();
}
