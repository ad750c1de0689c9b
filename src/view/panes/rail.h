/* The line that leads from the place that the running callback has left to its frame. */
#pragma once

#include "view/scene.h"

/* Draws beside panes that have been drawn, whose regions start at an index of the grid's. */
void rail_draw(const struct scene *scene, struct grid *grid, size_t first_region);
