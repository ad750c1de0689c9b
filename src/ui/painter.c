#include "ui/painter.h"

#include "base/system.h"

#include <curses.h>
#include <locale.h>
#include <wchar.h>

static bool coloured;

/* Older Macs have only the second. */
bool painter_choose_locale(void)
{
    return setlocale(LC_CTYPE, "C.UTF-8") || setlocale(LC_CTYPE, "en_US.UTF-8") ||
           (system_locale_is_utf8() && setlocale(LC_CTYPE, ""));
}

/* The xterm palette from 16 on: a cube of six levels, and then 24 greys. */
static int rgb_of(int number)
{
    enum {
        CUBE = 16,
        GREYS = 232
    };
    static const int levels[] = { 0, 95, 135, 175, 215, 255 };
    if (number >= GREYS)
        return (8 + 10 * (number - GREYS)) * 0x010101;
    const int place = number - CUBE;
    return place < 0 ? number
                     : levels[place / 36] << 16 | levels[place / 6 % 6] << 8 | levels[place % 6];
}

/* A direct-colour terminal takes a colour's number for its red, green and blue. */
static int number_for(const struct colour *tone)
{
    if (COLORS < 256)
        return tone->of_8;
    return COLORS > 256 ? rgb_of(tone->of_256) : tone->of_256;
}

void painter_start(bool colour)
{
    curs_set(0);
    leaveok(stdscr, true);
    coloured = colour && has_colors() && start_color() == OK && use_default_colors() == OK;
    for (short role = 1; coloured && role < ROLE_COUNT; role++)
        init_extended_pair(role, number_for(theme_colour((enum role)role)), -1);
}

static attr_t attributes_for(cell_style style)
{
    const bool dims = (style & STYLE_ROLE) == ROLE_FAINT && (!coloured || COLORS < 256);
    return (style & STYLE_BOLD ? A_BOLD : 0) | (style & STYLE_REVERSE ? A_REVERSE : 0) |
           (style & STYLE_UNDERLINE ? A_UNDERLINE : 0) | (dims ? A_DIM : 0);
}

static void set_cell(cchar_t *out, const struct cell *cell, uint32_t code)
{
    const wchar_t text[] = { (wchar_t)code, (wchar_t)cell->mark, 0 };
    setcchar(out, text, attributes_for(cell->style),
             (short)(coloured ? cell->style & STYLE_ROLE : 0), NULL);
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
    cchar_t *row = mem_alloc((size_t)grid->cols * sizeof(*row));
    for (int y = 0; y < grid->rows; y++) {
        const int count = fill_row(row, grid_cell(grid, 0, y), grid->cols);
        mvadd_wchnstr(y, 0, row, count);
    }
    free(row);
    refresh();
}
