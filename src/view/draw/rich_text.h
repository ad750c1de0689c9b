/* Markdown's inline text with a style for each byte, as slides draw it. */
#pragma once

#include "course/slides.h"
#include "view/draw/grid.h"

/* Zeroed is empty. */
struct rich_text {
    struct buf text;
    struct buf styles; /* each byte is a cell_style */
};

void rich_text_add(struct rich_text *rich, cell_style style, const char *text, size_t bytes);
/* Adds all that is in a paragraph, a heading or a table's cell. */
void rich_text_add_inlines(struct rich_text *rich, cell_style style, cmark_node *parent);
/* Gives words such as "microtask" the colour that they have in the panes, from an offset on. */
void rich_text_colour_terms(struct rich_text *rich, size_t from);
/* Wraps it from the top of an area, and returns the rows taken. A NULL grid only measures. */
int rich_text_draw(const struct rich_text *rich, struct grid *grid, struct rect area);
void rich_text_free(struct rich_text *rich);
