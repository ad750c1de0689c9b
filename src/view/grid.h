/* A screen as cells. Panes draw here; the terminal, the recordings and the tests read from here. */
#pragma once

#include "base/buf.h"
#include "view/theme.h"

struct cell {
    uint32_t code; /* 0 in the second half of a wide character */
    uint32_t mark; /* a combining character, or 0 */
    cell_style style;
};

struct rect {
    int x;
    int y;
    int cols;
    int rows;
};

enum spot_kind {
    SPOT_PANE,
    SPOT_ITEM,
    SPOT_ENTRY,    /* an item too; id: the entry */
    SPOT_FOLDED,   /* id: an entry that stands in the row of another */
    SPOT_PRINT,    /* an item too; id: the moment at which it was printed */
    SPOT_CONTROL,  /* of the page */
    SPOT_LIT,      /* a row of the running code */
    SPOT_TOKEN,    /* area: its track; id: the character under it */
    SPOT_PROGRESS, /* item: the last place on the bar */
};

/* Where something has been drawn. The mouse, the selection and motion all go by these. */
struct spot {
    enum spot_kind kind;
    unsigned pane; /* enum pane */
    size_t item;
    uint32_t id;
    struct rect area;
    struct rect words; /* the part that travels */
};

struct grid {
    int cols;
    int rows;
    struct cell *cells;
    VEC(struct spot) spots; /* in the order of drawing */
};

/* Writes along one row, and never at or past `right`. */
struct pen {
    struct grid *grid;
    int x;
    int y;
    int right;
    bool drawn;
};

bool rect_equal(struct rect a, struct rect b);
bool spot_is_item(const struct spot *spot);

/* Makes the grid blank, at a size. */
void grid_reset(struct grid *grid, int cols, int rows);
void grid_free(struct grid *grid);
struct cell *grid_cell(const struct grid *grid, int x, int y);
void grid_clear(struct grid *grid, struct rect area);
void grid_restyle(struct grid *grid, struct rect area, cell_style style);
/* The area must lie inside both. */
void grid_copy(struct grid *grid, const struct grid *from, struct rect area);
void grid_add_spot(struct grid *grid, struct spot spot);
/* The last spot of a kind that holds a cell, or NULL. Entries and prints count as items. */
const struct spot *grid_spot_at(const struct grid *grid, enum spot_kind kind, int x, int y);
/* Replaces every character that is not ASCII. Columns stay where they are.
 * With `keeps_text`, only lines and marks change, and letters such as Chinese stay. */
void grid_to_ascii(struct grid *grid, bool keeps_text);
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
