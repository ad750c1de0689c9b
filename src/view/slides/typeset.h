/* Sets the blocks of one slide's Markdown on a grid that is as tall as they need. */
#pragma once

#include "course/slides.h"
#include "view/draw/grid.h"

/* Rows that stay on one screen if they can: a paragraph, an item, a diagram, a table's row. */
struct passage {
    int top;
    int rows;
    struct rect header; /* of its table, to be repeated on a new screen; otherwise no rows */
};

struct typesetting {
    struct grid grid; /* starts with its columns, and no rows */
    VEC(struct passage) passages;
};

/* Adds a block below what is there, with the passages that it is made of. */
void typeset_block(struct typesetting *sheet, cmark_node *block);
