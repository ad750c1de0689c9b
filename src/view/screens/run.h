/* The whole screen of a run, or of two side by side: title bar, panes, narration and keys. */
#pragma once

#include "view/scene.h"

/* Arranges the scene's panes for a terminal. Drawing does this too. */
void screen_fit(const struct scene *scene, int cols, int rows);
/* The area of the panes, or of the overlay that covers them. */
struct rect screen_body(const struct scene *scene, int cols, int rows);
/* Draws on a grid that has just been reset. */
void screen_draw(const struct scene *scene, struct grid *grid);

/* The same for two runs. Each draws its own half, and the left also what they have in common. */
void screen_draw_left(const struct scene *scene, struct grid *grid);
void screen_draw_right(const struct scene *scene, struct grid *grid);
