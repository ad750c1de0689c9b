/*
 * Long lines, folded over several rows. A pane draws each item on one row of a wider grid, and the
 * cells are then carried over with their styles, so that no pane need know how its text is broken.
 */
#pragma once

#include "view/grid.h"

enum {
    MOST_FOLDED_ROWS = 6
};

struct long_row {
    const struct grid *wide;
    int row;
    int gutter_cols; /* at its start; later rows keep these free */
};

/*
 * Draws the row over an area, and returns how many of the area's rows it took. What is left over
 * gives an ellipsis. A NULL grid only measures.
 */
int fold_row(struct long_row text, struct grid *grid, struct rect area);
