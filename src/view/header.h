/* The top row: the program, its host, and the place in the run. */
#pragma once

#include "view/scene.h"

void header_draw(const struct scene *scene, struct grid *grid);
/* How many callbacks have run at a column of the SPOT_PROGRESS; SIZE_MAX for the very end. */
size_t header_callback_at(const struct spot *bar, int x);
