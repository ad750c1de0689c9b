/* A screen as cells. Panes draw here; the terminal, the recordings and the tests read from here. */
#pragma once

#include "base/buf.h"
#include "view/theme.h"

struct cell {
    uint32_t code; /* 0 in the second half of a wide character */
    uint32_t mark; /* a combining character, or 0 */
    cell_style style;
};

struct grid {
    int cols;
    int rows;
    struct cell *cells;
};

struct rect {
    int x;
    int y;
    int cols;
    int rows;
};

/* Writes along one row, and never at or past `right`. */
struct pen {
    struct grid *grid;
    int x;
    int y;
    int right;
    bool drawn;
};

/* Makes the grid blank, at a size. */
void grid_reset(struct grid *grid, int cols, int rows);
void grid_free(struct grid *grid);
struct cell *grid_cell(const struct grid *grid, int x, int y);
void grid_clear(struct grid *grid, struct rect area);
/* Replaces every character that is not ASCII. Columns stay where they are. */
void grid_to_ascii(struct grid *grid);
/* Adds the characters, a line for each row, without trailing spaces. */
void grid_text(const struct grid *grid, struct buf *out);

/* A pen for a row of an area. Outside the area it draws nothing. */
struct pen pen_in(struct grid *grid, struct rect area, int row);
int pen_room(const struct pen *pen);
/* Text that does not fit ends in an ellipsis. Control characters are made visible. */
void pen_text(struct pen *pen, cell_style style, const char *text);
void pen_bytes(struct pen *pen, cell_style style, const char *text, size_t bytes);
void pen_printf(struct pen *pen, cell_style style, const char *format, ...) PRINTF_LIKE(3, 4);
/* The same for cells that have been drawn elsewhere. */
void pen_cells(struct pen *pen, const struct cell *cells, int count);
/* Draws at the right end, and leaves the pen only the room before that, less one column. */
void pen_right(struct pen *pen, cell_style style, const char *text);
/* Repeats a glyph up to a column. */
void pen_fill(struct pen *pen, cell_style style, const char *glyph, int until);
/*
 * Wraps text over an area from a row on, and returns the row after it. A NULL grid only
 * measures.
 */
int grid_paragraph(struct grid *grid, struct rect area, int row, cell_style style,
                   const char *text);
