/* Virtual time from left to right: a series for each kind of work, and each callback's wait. */
#pragma once

#include "view/layout/share.h"
#include "view/scene.h"

struct share time_chart_rows(const struct scene *scene);
void time_chart_draw(const struct scene *scene, struct grid *grid, struct rect area);
