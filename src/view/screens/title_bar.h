/* The top row: the program, its host, and the place in the run. */
#pragma once

#include "view/scene.h"

void title_bar_draw(const struct scene *scene, struct grid *grid);
/* How many presses lead to a column of the REGION_PROGRESS; SIZE_MAX for the very end. */
size_t title_bar_place_at(const struct hit_region *bar, int x);
