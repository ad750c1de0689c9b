/* Text to be read: the glossary, or a notice. */
#pragma once

#include "view/draw/grid.h"

/* Each line of the text is a paragraph. What stands before a tab is a word that it defines. */
struct text_panel {
    const char *title; /* borrowed, as is the text */
    const char *text;
    int top; /* the first row in view */
};

/* Draws paragraphs from a row on, and returns the row after them. A NULL grid only measures. */
int draw_prose(struct grid *grid, struct rect area, int row, const char *text);
/* Draws over what is there, with the title on the area's first row. */
void text_panel_draw(const struct text_panel *panel, struct grid *grid, struct rect area);
/* How many of its rows an area has no room for. */
int text_panel_rows_hidden(const struct text_panel *panel, struct rect area);
