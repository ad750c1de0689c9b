/* The three forms of the timeline. Each part is the interface of the file that it names. */
#pragma once

#include "view/layout/share.h"
#include "view/panes/time_axis.h"
#include "view/scene.h"

/* Where a chart ends. Bands grow while a wait is being played, as a thread may be busy in it. */
static inline nanos chart_now(const struct scene *scene)
{
    return scene->layout->params.workers ? scene->time : scene->event->time;
}

/* order_chart.c */
/* How many series the callbacks up to the last make. Without letters, a chain is no series. */
size_t order_chart_series(const struct trace *trace, size_t last, bool has_letters);
void order_chart_draw(const struct scene *scene, struct grid *grid, struct rect area);
/* Of the series for a kind of work, in either chart. NULL for a role that is no kind of work. */
const char *timeline_series_name(const struct scene *scene, enum role role);

/* request_chart.c */
/* One for each request, and one more if other work blocks by a step. */
int request_chart_lanes(const struct playback *playback, size_t step);
struct share request_chart_rows(const struct scene *scene);
void request_chart_draw(const struct scene *scene, struct grid *grid, struct rect area);

/* time_chart.c */
/* The rows for a band for each thread; 0 in a run that has no workers. */
int time_chart_bands(const struct scene *scene);
/* Draws those from a row of an area on, and returns the row after them. */
int time_chart_draw_bands(const struct scene *scene, struct rect area, struct time_axis axis,
                          int row);
struct share time_chart_rows(const struct scene *scene);
void time_chart_draw(const struct scene *scene, struct grid *grid, struct rect area);
