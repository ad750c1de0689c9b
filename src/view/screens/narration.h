/*
 * The words under the panes. One bright sentence says what has happened: the author's caption if
 * there is one. A dim one says what is next, and a note has a row of its own above them.
 */
#pragma once

#include "view/scene.h"

/* The same at every step, so that the panes stay where they are. */
int narration_rows(const struct scene *scene, int cols);
/* Draws upwards from the row above the keys. */
void narration_draw(const struct scene *scene, struct grid *grid);
/* The same for one of two runs side by side. Each has a sentence, and the left has the caption. */
void narration_draw_half(const struct scene *scene, struct grid *grid);
/* Draws only the view's message, and its tour's sentence. */
void narration_draw_message(const struct scene *scene, struct grid *grid);
