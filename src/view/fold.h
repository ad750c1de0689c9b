/* Long lines, folded over several rows. */
#pragma once

#include "view/grid.h"

enum {
    TAB_COLS = 2,
    FOLD_MARK_COLS = 2, /* for the arrow that starts each later row */
    MOST_FOLDED_ROWS = 6
};

/* The columns that some bytes take, with each tab as TAB_COLS. */
int fold_cols(const char *text, size_t bytes);
/* How many bytes go on a row: all that fit, or else up to the best place to break. Never 0. */
size_t fold_point(const char *text, size_t bytes, int cols);
/*
 * Draws a line from the top of an area, and returns how many rows it took. What is left after
 * MOST_FOLDED_ROWS gives an ellipsis. A NULL grid only measures.
 */
int fold_draw(struct grid *grid, struct rect area, cell_style style, const char *text,
              size_t bytes);
