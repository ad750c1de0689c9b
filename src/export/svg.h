/* Cells as SVG. Rules are drawn as lines, so that they join whatever the font. */
#pragma once

#include "view/draw/grid.h"

/* Opens the picture and the group for its cells. `attributes` is empty, or starts with a space. */
void svg_begin(int cols, int rows, const char *attributes, struct buf *out);
void svg_end(struct buf *out);
/* Adds the piece that starts at a cell, which may be nothing. Returns how many cells it covers. */
int svg_add_piece(const struct grid *grid, int x, int y, struct buf *out);
/* Adds text that cannot act as markup, in SVG or HTML, in an element or in an attribute. */
void markup_add_text(struct buf *out, const char *text);
/* The same inside an element, whose name may have attributes after it. An empty text makes none. */
void markup_add_element(struct buf *out, const char *name, const char *text);
