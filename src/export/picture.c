/* The screen as SVG. Rules are drawn as lines, so that they join whatever the font. */
#include "base/text.h"
#include "export/recording.h"

#include <string.h>
#include <uchar.h>

enum {
    CELL_WIDTH = 10,
    CELL_HEIGHT = 20,
    BASELINE = 15,
    MARGIN = 12
};

static const char background[] = "#1b1d23";

static const struct {
    char32_t code;
    const char *path; /* from the cell's top left corner */
} rules[] = {
    { U'─', "m0 10h10" },
    { U'│', "m5 0v20" },
    { U'┬', "m0 10h10m-5 0v10" },
    { U'┴', "m0 10h10m-5 0v-10" },
    { U'├', "m5 0v20m0 -10h5" },
    { U'┤', "m5 0v20m0 -10h-5" },
    { U'┼', "m5 0v20m-5 -10h10" },
    { U'╭', "m5 20v-5q0 -5 5 -5" },
    { U'╮', "m5 20v-5q0 -5 -5 -5" },
    { U'╰', "m5 0v5q0 5 5 5" },
    { U'╯', "m5 0v5q0 5 -5 5" },
    { U'━', "m0 9h10m0 1h-10m0 1h10" },
    { U'▏', "m1 0v20" },
    { U'┃', "m4 0v20m1 0v-20" },
};

static const char *rule_for(uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].code == code)
            return rules[i].path;
    }
    return NULL;
}

static const char *colour_of(const struct cell *cell)
{
    return theme_colour((enum role)(cell->style & STYLE_ROLE))->hex;
}

static void add_character(struct buf *out, uint32_t code)
{
    if (code == '<' || code == '>' || code == '&')
        buf_printf(out, "&#%u;", code);
    else if (code)
        text_add_code(out, code);
}

/* A run is one glyph that is not ASCII, whose width fonts disagree on, or ASCII in one style. */
static int run_length(const struct cell *cells, int room)
{
    int length = 1;
    if (cells->code >= 0x80 || cells->mark)
        return length + (room > 1 && !cells[1].code);
    while (length < room && cells[length].code < 0x80 && !cells[length].mark &&
           cells[length].style == cells->style &&
           (cells[length].code == ' ') == (cells->code == ' '))
        length++;
    return length;
}

static void add_text(const struct cell *cells, int length, int left, int top, struct buf *out)
{
    const bool reversed = cells->style & STYLE_REVERSE;
    if (reversed)
        buf_printf(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n", left,
                   top, length * CELL_WIDTH, CELL_HEIGHT, colour_of(cells));
    if (cells->style & STYLE_UNDERLINE)
        buf_printf(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"1\" fill=\"%s\"/>\n", left,
                   top + CELL_HEIGHT - 2, length * CELL_WIDTH, colour_of(cells));
    if (cells->code == ' ')
        return;
    buf_printf(out, "<text x=\"%d\" y=\"%d\" textLength=\"%d\" fill=\"%s\"%s>", left,
               top + BASELINE, length * CELL_WIDTH, reversed ? background : colour_of(cells),
               cells->style & STYLE_BOLD ? " font-weight=\"bold\"" : "");
    for (int i = 0; i < length; i++) {
        add_character(out, cells[i].code);
        add_character(out, cells[i].mark);
    }
    buf_puts(out, "</text>\n");
}

static void add_rules(const struct grid *grid, enum role role, struct buf *out)
{
    struct buf path = { 0 };
    for (int y = 0; y < grid->rows; y++) {
        for (int x = 0; x < grid->cols; x++) {
            const struct cell *cell = grid_cell(grid, x, y);
            if (rule_for(cell->code) && (cell->style & STYLE_ROLE) == role)
                buf_printf(&path, "M%d %d%s", x * CELL_WIDTH, y * CELL_HEIGHT,
                           rule_for(cell->code));
        }
    }
    if (path.length)
        buf_printf(out, "<path fill=\"none\" stroke=\"%s\" d=\"%s\"/>\n", theme_colour(role)->hex,
                   path.bytes);
    buf_free(&path);
}

bool record_picture(struct player *player, const struct recording *recording, struct buf *out)
{
    struct grid grid = { 0 };
    grid_reset(&grid, recording->cols, recording->rows);
    /* Whether the recorder has reached the end of a long run by now is a matter of chance. */
    player->view.hides_length = true;
    player_draw(player, &grid);
    const int width = grid.cols * CELL_WIDTH + 2 * MARGIN;
    const int height = grid.rows * CELL_HEIGHT + 2 * MARGIN;
    buf_printf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n",
        width, height, width, height);
    buf_printf(out, "<rect width=\"%d\" height=\"%d\" rx=\"8\" fill=\"%s\"/>\n", width, height,
               background);
    buf_printf(
        out,
        "<g transform=\"translate(%d %d)\" font-size=\"16.5\" "
        "font-family=\"'DejaVu Sans Mono', Menlo, Consolas, 'Noto Sans Mono CJK SC', monospace\">\n",
        MARGIN, MARGIN);
    for (int y = 0; y < grid.rows; y++) {
        for (int x = 0, length; x < grid.cols; x += length) {
            const struct cell *cells = grid_cell(&grid, x, y);
            length = run_length(cells, grid.cols - x);
            if (!rule_for(cells->code))
                add_text(cells, length, x * CELL_WIDTH, y * CELL_HEIGHT, out);
        }
    }
    for (enum role role = 0; role < ROLE_COUNT; role++)
        add_rules(&grid, role, out);
    buf_puts(out, "</g>\n</svg>\n");
    grid_free(&grid);
    return true;
}
