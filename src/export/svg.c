#include "export/svg.h"

enum {
    CELL_WIDTH = 10,
    CELL_HEIGHT = 20,
    BASELINE = 15,
    MARGIN = 12,
    FIRST_NOT_ASCII = 0x80
};

static const struct rule_shape {
    uint_least32_t code;
    int width;
    const char *path; /* from the cell's top left corner; a last h goes as far as the run does */
} shapes[] = {
    { U'─', 1, "m0 10h" },
    { U'│', 1, "m5 0v20" },
    { U'┬', 1, "m0 10h10m-5 0v10" },
    { U'┴', 1, "m0 10h10m-5 0v-10" },
    { U'├', 1, "m5 0v20m0 -10h5" },
    { U'┤', 1, "m5 0v20m0 -10h-5" },
    { U'┼', 1, "m5 0v20m-5 -10h10" },
    { U'╭', 1, "m5 20v-5q0 -5 5 -5" },
    { U'╮', 1, "m5 20v-5q0 -5 -5 -5" },
    { U'╰', 1, "m5 0v5q0 5 5 5" },
    { U'╯', 1, "m5 0v5q0 5 -5 5" },
    { U'━', 3, "m0 10h" },
    { U'▌', 5, "m2.5 0v20" },
    { U'┄', 1, "m1 10h3m2 0h3" },
    { U'┃', 2, "m5 0v20" },
};

static const struct rule_shape *shape_for(uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        if (shapes[i].code == code)
            return &shapes[i];
    }
    return NULL;
}

static unsigned foreground_of(cell_style style)
{
    return (unsigned)theme_rgb(theme_foreground(style));
}

static unsigned background_of(cell_style style)
{
    return (unsigned)theme_rgb(theme_background(style));
}

/* It is a little too wide, or a seam would show between two when the picture is scaled. */
static void add_background(int left, int top, int cells, cell_style style, struct buf *out)
{
    const int width = cells * CELL_WIDTH;
    if (background_of(style) != background_of(ROLE_PLAIN))
        buf_printf(out, "<path d=\"M%d %dh%d.7v%dh-%d.7z\" fill=\"#%06x\"/>", left, top, width,
                   CELL_HEIGHT, width, background_of(style));
}

static void add_character(struct buf *out, uint32_t code)
{
    if (code == '<' || code == '>' || code == '&' || code == '"')
        buf_printf(out, "&#%u;", code);
    else if (code)
        text_add_code(out, code);
}

void markup_add_text(struct buf *out, const char *text)
{
    while (*text) {
        const struct glyph glyph = text_glyph(text);
        add_character(out, *text == '\n' || *text == '\t' ? (uint32_t)*text : glyph.code);
        text += glyph.bytes;
    }
}

void markup_add_element(struct buf *out, const char *name, const char *text)
{
    if (!*text)
        return;
    buf_printf(out, "<%s>", name);
    markup_add_text(out, text);
    buf_printf(out, "</%.*s>", (int)strcspn(name, " "), name);
}

static int add_rule(const struct cell *cells, int room, int left, int top, struct buf *out)
{
    const struct rule_shape *shape = shape_for(cells->code);
    const bool stretches = str_ends(shape->path, "h");
    int length = 1;
    while (stretches && length < room && cells[length].code == cells->code &&
           cells[length].style == cells->style)
        length++;
    add_background(left, top, length, cells->style, out);
    buf_printf(out, "<path d=\"M%d %d%s", left, top, shape->path);
    if (stretches)
        buf_add_integer(out, (int64_t)length * CELL_WIDTH);
    if (shape->width > 1)
        buf_printf(out, "\" stroke-width=\"%d", shape->width);
    buf_printf(out, "\" stroke=\"#%06x\"/>", foreground_of(cells->style));
    return length;
}

static bool is_ascii_in(const struct cell *cell, cell_style style)
{
    return cell->code < FIRST_NOT_ASCII && !cell->mark && cell->style == style;
}

static bool is_wide_in(const struct cell *cells, int room, cell_style style)
{
    return room > 1 && !cells[1].code && cells->style == style;
}

/*
 * A run has one style, and glyphs of one width in any font: wide ones, spaces, or ASCII words with
 * one space between each, as no renderer keeps more. Any other glyph stands alone.
 */
static int run_length(const struct cell *cells, int room)
{
    int length = 0;
    while (is_wide_in(cells + length, room - length, cells->style))
        length += 2;
    if (length || !is_ascii_in(cells, cells->style))
        return MAX(length, 1);
    length = 1;
    for (int next = 1; next < room && is_ascii_in(&cells[next], cells->style); next++) {
        if ((cells[next].code == ' ') == (cells->code == ' '))
            length = next + 1;
        else if (cells->code == ' ' || next > length)
            break;
    }
    return length;
}

static int add_text(const struct cell *cells, int room, int left, int top, struct buf *out)
{
    const int length = run_length(cells, room);
    const int width = length * CELL_WIDTH;
    const cell_style style = cells->style;
    add_background(left, top, length, style, out);
    if (cells->code == ' ')
        return length;
    buf_printf(out, "<text x=\"%d\" y=\"%d\"", left, top + BASELINE);
    if (length > (is_wide_in(cells, length, style) ? 2 : 1))
        buf_printf(out, " textLength=\"%d\"", width);
    buf_printf(out, " fill=\"#%06x\"%s>", foreground_of(style),
               style & STYLE_BOLD ? " font-weight=\"bold\"" : "");
    for (int i = 0; i < length; i++) {
        add_character(out, cells[i].code);
        add_character(out, cells[i].mark);
    }
    buf_puts(out, "</text>");
    return length;
}

int svg_add_piece(const struct grid *grid, int x, int y, struct buf *out)
{
    const struct cell *cells = grid_cell(grid, x, y);
    return (shape_for(cells->code) ? add_rule : add_text)(cells, grid->cols - x, x * CELL_WIDTH,
                                                          y * CELL_HEIGHT, out);
}

void svg_begin(int cols, int rows, const char *attributes, struct buf *out)
{
    const int width = cols * CELL_WIDTH + 2 * MARGIN;
    const int height = rows * CELL_HEIGHT + 2 * MARGIN;
    buf_printf(out,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
               "viewBox=\"0 0 %d %d\"%s>\n",
               width, height, width, height, attributes);
    buf_printf(out, "<rect width=\"%d\" height=\"%d\" rx=\"8\" fill=\"#%06x\"/>\n", width, height,
               background_of(ROLE_PLAIN));
    buf_printf(out,
               "<g transform=\"translate(%d %d)\" fill=\"none\" font-size=\"16.6\" font-family="
               "\"'DejaVu Sans Mono', Menlo, Consolas, 'Noto Sans Mono CJK SC', monospace\">\n",
               MARGIN, MARGIN);
}

void svg_end(struct buf *out)
{
    buf_puts(out, "</g>\n</svg>\n");
}
