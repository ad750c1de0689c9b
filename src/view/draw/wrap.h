/* Long lines, wrapped over several rows. */
#pragma once

#include "view/draw/grid.h"

enum {
    TAB_COLS = 2,
    WRAP_MARK_COLS = 2, /* for the arrow that starts each later row */
    MOST_WRAPPED_ROWS = 6
};

/* The columns that some bytes take, with each tab as TAB_COLS. */
int wrap_cols(const char *text, size_t bytes);
/* How many bytes go on a row: all that fit, or else up to the best place to break. Never 0. */
size_t wrap_point(const char *text, size_t bytes, int cols);
/*
 * Draws a line from the top of an area, and returns how many rows it took. What is left after
 * MOST_WRAPPED_ROWS gives an ellipsis. A NULL grid only measures.
 */
int wrap_draw(struct grid *grid, struct rect area, cell_style style, const char *text,
              size_t bytes);
