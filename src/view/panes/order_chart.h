/*
 * The callbacks from left to right in the order in which they ran, for a run in which little time
 * passes. Each chain of promises and each async call is a series with a row of its own.
 */
#pragma once

#include "view/scene.h"

/* How many series the callbacks up to the last make. Without letters, a chain is no series. */
size_t order_chart_series(const struct trace *trace, size_t last, bool has_letters);
void order_chart_draw(const struct scene *scene, struct grid *grid, struct rect area);
/* Of the series for a kind of work, in either chart. NULL for a role that is no kind of work. */
const char *timeline_series_name(const struct scene *scene, enum role role);
