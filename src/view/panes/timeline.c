/* The run so far, by request, by the clock or in order: whichever says more of this program. */
#include "view/layout/pane.h"
#include "view/panes/charts.h"

enum {
    MOST_SERIES_WANTED = 10
};

/* Threads are only seen to overlap by the clock. */
static bool is_timed(const struct scene *scene)
{
    return scene->layout->extents.is_timed || time_chart_bands(scene);
}

/* The script and one other series would only repeat the console. */
static struct share rows_wanted(const struct scene *scene, int cols UNUSED)
{
    const int series = scene->layout->extents.peaks[PANE_TIMELINE];
    if (scene->layout->extents.requests)
        return request_chart_rows(scene);
    if (is_timed(scene))
        return time_chart_rows(scene);
    if (series <= 2)
        return (struct share){ 0 };
    return (struct share){ .least = 1 + MIN(series, 4),
                           .want = 1 + MIN(series, MOST_SERIES_WANTED),
                           .weight = 4 };
}

static void word_heading(const struct scene *scene, struct heading *heading)
{
    if (scene->layout->extents.requests)
        buf_puts(&heading->remark, _("░ waits for the loop  ─ open  █┃ runs"));
    else if (!is_timed(scene))
        buf_puts(&heading->remark, _("in order, not to scale"));
    else if (scene->layout->extents.roles & 1U << ROLE_RENDER && scene->in_browser)
        buf_puts(&heading->remark, _("▼ arrives  ░ waits  █┃ runs  ◆ paints"));
    else
        buf_puts(&heading->remark, _("▼ arrives  ░ waits  █┃ runs"));
}

static size_t draw(const struct scene *scene, enum pane pane UNUSED, struct grid *grid,
                   struct rect area, size_t first UNUSED)
{
    const struct scene main = scene_of_thread(scene, 0);
    if (scene->layout->extents.requests)
        request_chart_draw(&main, grid, area);
    else
        (is_timed(scene) ? time_chart_draw : order_chart_draw)(scene, grid, area);
    return 0;
}

const struct pane_type timeline_pane = {
    .name = "timeline",
    .title = N_("Timeline"),
    .rows = rows_wanted,
    .heading = word_heading,
    .draw = draw,
};
