/* Markdown as slides. A heading or a rule starts one, and one too long goes on to another. */
#pragma once

#include "view/draw/grid.h"

struct slide {
    struct grid body;
    char *heading; /* empty if it has none, or goes on from the slide before */
};

/* Zeroed is empty. */
struct deck {
    struct buf markdown;
    VEC(struct slide) slides; /* at least one, once it is fitted */
    struct rect size;         /* of the screen that those were made for */
    size_t shown;
};

/* Makes the slides for a screen, unless it has them already. */
void deck_fit(struct deck *deck, int cols, int rows);
/* Draws the slide that is shown, under a bar with a title. The last row is left for the keys. */
void deck_draw(struct deck *deck, const char *title, struct grid *grid);
void deck_free(struct deck *deck);
