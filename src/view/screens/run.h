/* The whole screen of a run, or of two side by side: title bar, panes, narration and keys. */
#pragma once

#include "view/scene.h"

/* Arranges the scene's panes for a terminal. Drawing does this too. */
void screen_fit(const struct scene *scene, int cols, int rows);
/* The area of the panes, or of the overlay that covers them. */
struct rect screen_body(const struct scene *scene, int cols, int rows);
/* Draws on a blank grid. Of a pair, each draws its half, and the left also what they share. */
void screen_draw(const struct scene *scene, struct grid *grid);
