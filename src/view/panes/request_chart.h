/* The timeline of a server: a lane for each request, from when it came until its reply. */
#pragma once

#include "view/layout/share.h"
#include "view/scene.h"

/* One for each request, and one more if other work blocks by a step. */
int request_chart_lanes(const struct playback *playback, size_t step);
struct share request_chart_rows(const struct scene *scene);
void request_chart_draw(const struct scene *scene, struct grid *grid, struct rect area);
