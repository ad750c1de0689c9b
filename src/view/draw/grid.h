/* A screen as cells. Panes draw here; the terminal, the recordings and the tests read from here. */
#pragma once

#include "base/text.h"
#include "view/draw/theme.h"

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

enum region_kind {
    REGION_PANE,
    REGION_ITEM,
    REGION_ENTRY,    /* an item too; id: the entry */
    REGION_FOLDED,   /* id: an entry that stands in the row of another */
    REGION_PRINT,    /* an item too; id: the index of its OUTPUT event */
    REGION_CONTROL,  /* of the page */
    REGION_CODE,     /* a row of the running code */
    REGION_ORIGIN,   /* the place in a queue that the running callback has left */
    REGION_LOOP_DOT, /* area: its track; id: the character under it */
    REGION_PROGRESS, /* item: the last place on the bar */
    REGION_THREAD,   /* id: the thread whose row or heading it is */
};

/* Where something has been drawn. The mouse, the selection, the rail and motion go by these. */
struct hit_region {
    enum region_kind kind;
    unsigned pane; /* enum pane */
    size_t item;
    uint32_t id;
    bool aside; /* in the machine of a thread that does not take the step */
    struct rect area;
    struct rect words; /* the part that travels */
};

struct grid {
    int cols;
    int rows;
    struct cell *cells;
    VEC(struct hit_region) regions; /* in the order of drawing */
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
/* An area less so many columns on each side. */
struct rect rect_inset(struct rect area, int cols);
/* Takes up to so many rows off the top of an area, and returns them. */
struct rect rect_take_rows(struct rect *area, int rows);
bool region_is_item(const struct hit_region *region);

/* Makes the grid blank, at a size. */
void grid_reset(struct grid *grid, int cols, int rows);
/* Adds blank rows at the bottom. */
void grid_add_rows(struct grid *grid, int rows);
void grid_free(struct grid *grid);
struct cell *grid_cell(const struct grid *grid, int x, int y);
void grid_clear(struct grid *grid, struct rect area);
void grid_restyle(struct grid *grid, struct rect area, cell_style style);
/* Puts a background, such as STYLE_RAISED, under all that is not solid. */
void grid_tint(struct grid *grid, struct rect area, cell_style background);
/* Fills an area with the rows of another grid, from its row `top` on. */
void grid_copy(struct grid *grid, struct rect area, const struct grid *from, int top);
void grid_add_region(struct grid *grid, struct hit_region region);
/* The last region of a kind that holds a cell, or NULL. Entries and prints count as items. */
const struct hit_region *grid_region_at(const struct grid *grid, enum region_kind kind, int x,
                                        int y);
/* The first region of a kind from an index on, or NULL. */
const struct hit_region *grid_find_region(const struct grid *grid, size_t from,
                                          enum region_kind kind);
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
/* Wraps text over an area from a row on. Returns the row after it. A NULL grid only measures. */
int grid_paragraph(struct grid *grid, struct rect area, int row, cell_style style,
                   const char *text);
