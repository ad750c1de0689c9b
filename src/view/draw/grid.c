#include "view/draw/grid.h"

#include <stdarg.h>

enum {
    ELLIPSIS = 0x2026
};

bool rect_equal(struct rect a, struct rect b)
{
    return a.x == b.x && a.y == b.y && a.cols == b.cols && a.rows == b.rows;
}

struct rect rect_inset(struct rect area, int cols)
{
    return (struct rect){ area.x + cols, area.y, MAX(area.cols - 2 * cols, 0), area.rows };
}

struct rect rect_take_rows(struct rect *area, int rows)
{
    const struct rect taken = { area->x, area->y, area->cols, CLAMP(rows, 0, area->rows) };
    area->y += taken.rows;
    area->rows -= taken.rows;
    return taken;
}

bool region_is_item(const struct hit_region *region)
{
    return region->kind == REGION_ITEM || region->kind == REGION_ENTRY ||
           region->kind == REGION_PRINT;
}

struct cell *grid_cell(const struct grid *grid, int x, int y)
{
    return &grid->cells[(size_t)y * (size_t)grid->cols + (size_t)x];
}

void grid_add_rows(struct grid *grid, int rows)
{
    const size_t kept = (size_t)grid->cols * (size_t)grid->rows;
    grid->rows += rows;
    const size_t count = (size_t)grid->cols * (size_t)grid->rows;
    grid->cells = mem_resize(grid->cells, count * sizeof(struct cell));
    for (size_t i = kept; i < count; i++)
        grid->cells[i] = (struct cell){ .code = ' ' };
}

void grid_reset(struct grid *grid, int cols, int rows)
{
    grid->cols = MAX(cols, 0);
    grid->rows = 0;
    grid->regions.count = 0;
    grid_add_rows(grid, MAX(rows, 0));
}

void grid_free(struct grid *grid)
{
    free(grid->cells);
    vec_free(&grid->regions);
    *grid = (struct grid){ 0 };
}

/* Writing over half of a wide character blanks the other half. */
static void put(struct grid *grid, int x, int y, struct cell cell)
{
    struct cell *place = grid_cell(grid, x, y);
    if (cell.code && !place->code && x > 0)
        place[-1].code = ' ';
    if (x + 1 < grid->cols && !place[1].code)
        place[1].code = ' ';
    *place = cell;
}

void grid_clear(struct grid *grid, struct rect area)
{
    for (int row = 0; row < area.rows; row++) {
        struct pen pen = pen_in(grid, area, row);
        pen_fill(&pen, ROLE_PLAIN, " ", pen.right);
    }
}

void grid_restyle(struct grid *grid, struct rect area, cell_style style)
{
    for (int row = 0; row < area.rows; row++) {
        for (struct pen pen = pen_in(grid, area, row); pen.x < pen.right; pen.x++)
            grid_cell(grid, pen.x, pen.y)->style = style;
    }
}

void grid_tint(struct grid *grid, struct rect area, cell_style background)
{
    for (int row = 0; row < area.rows; row++) {
        for (struct pen pen = pen_in(grid, area, row); pen.x < pen.right; pen.x++) {
            cell_style *style = &grid_cell(grid, pen.x, pen.y)->style;
            if (!(*style & STYLE_SOLID))
                *style = (*style & ~(cell_style)STYLE_BACKGROUND) | background;
        }
    }
}

void grid_copy(struct grid *grid, struct rect area, const struct grid *from, int top)
{
    for (int row = 0; row < area.rows; row++) {
        struct pen pen = pen_in(grid, area, row);
        pen_cells(&pen, grid_cell(from, 0, top + row), from->cols);
    }
}

void grid_add_region(struct grid *grid, struct hit_region region)
{
    vec_push(&grid->regions, region);
}

const struct hit_region *grid_region_at(const struct grid *grid, enum region_kind kind, int x,
                                        int y)
{
    for (size_t i = grid->regions.count; i-- > 0;) {
        const struct hit_region *region = &grid->regions.items[i];
        const struct rect area = region->area;
        if ((kind == REGION_ITEM ? region_is_item(region) : region->kind == kind) && x >= area.x &&
            x < area.x + area.cols && y >= area.y && y < area.y + area.rows)
            return region;
    }
    return NULL;
}

const struct hit_region *grid_find_region(const struct grid *grid, size_t from,
                                          enum region_kind kind)
{
    for (size_t i = from; i < grid->regions.count; i++) {
        if (grid->regions.items[i].kind == kind)
            return &grid->regions.items[i];
    }
    return NULL;
}

void grid_to_ascii(struct grid *grid, bool keeps_text)
{
    for (struct cell *cell = grid->cells; cell < grid_cell(grid, 0, grid->rows); cell++) {
        const uint32_t ascii = cell->code ? (uint32_t)theme_ascii(cell->code) : '?';
        if (keeps_text && ascii == '?')
            continue;
        cell->code = ascii;
        cell->mark = 0;
    }
}

void grid_text(const struct grid *grid, struct buf *out)
{
    for (int y = 0; y < grid->rows; y++) {
        int cols = grid->cols;
        while (cols > 0 && grid_cell(grid, cols - 1, y)->code == ' ')
            cols--;
        for (const struct cell *cell = grid_cell(grid, 0, y); cols-- > 0; cell++) {
            if (cell->code)
                text_add_code(out, cell->code);
            if (cell->mark)
                text_add_code(out, cell->mark);
        }
        buf_putc(out, '\n');
    }
}

struct pen pen_in(struct grid *grid, struct rect area, int row)
{
    const bool inside =
        grid && row >= 0 && row < area.rows && area.y + row >= 0 && area.y + row < grid->rows;
    return (struct pen){ grid, area.x, area.y + row,
                         inside ? MIN(area.x + area.cols, grid->cols) : area.x, false };
}

int pen_room(const struct pen *pen)
{
    return MAX(pen->right - pen->x, 0);
}

static void add_mark(struct pen *pen, uint32_t mark)
{
    if (pen->x == 0 || pen_room(pen) == 0)
        return;
    struct cell *base = grid_cell(pen->grid, pen->x - 1, pen->y);
    (base->code ? base : base - 1)->mark = mark;
}

static void cut_short(struct pen *pen, cell_style style)
{
    if (pen->x <= pen->right && pen->drawn)
        put(pen->grid, pen->right - 1, pen->y, (struct cell){ ELLIPSIS, 0, style });
    pen->x = pen->right + 1;
}

void pen_bytes(struct pen *pen, cell_style style, const char *text, size_t bytes)
{
    for (const char *end = text + bytes; text < end;) {
        const struct glyph glyph = text_glyph(text);
        text += glyph.bytes;
        if (glyph.cols > pen_room(pen)) {
            cut_short(pen, style);
            return;
        }
        if (glyph.cols == 0)
            add_mark(pen, glyph.code);
        for (int half = 0; half < glyph.cols; half++)
            put(pen->grid, pen->x++, pen->y, (struct cell){ half ? 0 : glyph.code, 0, style });
        pen->drawn |= glyph.cols > 0;
    }
}

void pen_text(struct pen *pen, cell_style style, const char *text)
{
    pen_bytes(pen, style, text, strlen(text));
}

void pen_printf(struct pen *pen, cell_style style, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof(text), format, arguments);
    va_end(arguments);
    pen_text(pen, style, text);
}

void pen_cells(struct pen *pen, const struct cell *cells, int count)
{
    const int fitting = MIN(count, pen_room(pen));
    for (int i = 0; i < fitting; i++)
        put(pen->grid, pen->x++, pen->y, cells[i]);
    pen->drawn |= fitting > 0;
    if (fitting < count)
        cut_short(pen, cells[fitting].style);
}

void pen_right(struct pen *pen, cell_style style, const char *text)
{
    struct pen end = { pen->grid, MAX(pen->x, pen->right - text_cols(text)), pen->y, pen->right,
                       false };
    if (!*text || pen_room(pen) == 0)
        return;
    pen->right = MAX(pen->x, end.x - 1);
    pen_text(&end, style, text);
}

void pen_fill(struct pen *pen, cell_style style, const char *glyph, int until)
{
    const struct cell cell = { text_glyph(glyph).code, 0, style };
    while (pen->x < MIN(until, pen->right))
        put(pen->grid, pen->x++, pen->y, cell);
}

int grid_paragraph(struct grid *grid, struct rect area, int row, cell_style style, const char *text)
{
    for (; *text; row++) {
        const size_t bytes = text_wrap(text, area.cols);
        struct pen pen = pen_in(grid, area, row);
        pen_bytes(&pen, style, text, bytes);
        text += bytes + strspn(text + bytes, " ");
    }
    return row;
}
