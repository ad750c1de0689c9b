/*
 * The callbacks from left to right in the order in which they ran, where the clock would say
 * little. Each chain of promises and each async call has a lane, so that they are seen to take
 * turns.
 */
#pragma once

#include "view/scene.h"

/* How many lanes the callbacks up to the last have. Without letters, chains have none. */
size_t order_chart_series(const struct trace *trace, size_t last, bool has_letters);
void order_chart_draw(const struct scene *scene, struct grid *grid, struct rect area);
/* Of the lane for a kind of work, in either chart. NULL for a role that is no kind of work. */
const char *timeline_series_name(const struct scene *scene, enum role role);
