/* The small ring. It shows how much is queued; the panes beside it show what. */
#include "base/text.h"
#include "explain/words.h"
#include "view/panes.h"
#include "view/ring.h"
#include "view/share.h"

enum {
    RING_ROWS = 3,
    RING_COLS = 37,
    WIDEST_RING = 47
};

static int rows_wanted(const struct scene *scene, int cols)
{
    (void)scene;
    (void)cols;
    return RING_ROWS;
}

static void draw_title(const struct scene *scene, enum pane pane, struct pen *pen)
{
    (void)pane;
    pen_text(pen, STYLE_BOLD, scene->in_browser ? _("Loop") : _("Phases"));
    ring_draw_whereabouts(scene, pen);
}

/* Each station has its name, the token's place, and what is left over for pips. */
static void place_stations(const struct scene *scene, struct rect track, struct platform *platforms)
{
    size_t count;
    const struct station *stations = ring_stations(scene, &count);
    struct share wants[MOST_STATIONS];
    for (size_t i = 0; i < count; i++) {
        const bool has_queue = stations[i].first_bay < stations[i].end_bay;
        wants[i] = (struct share){ .least = text_cols(ring_station_name(&stations[i])) + 3,
                                   .growth = has_queue + stations[i].usual };
    }
    ring_place(scene, track, wants, 1, platforms);
}

static void draw_drain(const struct scene *scene, enum group group, struct pen pen)
{
    const struct event *origin = scene_origin(scene);
    const enum role role = group == GROUP_TICKS ? ROLE_TICK : ROLE_MICROTASK;
    const bool is_origin = origin && group_of(origin->lane) == group;
    pen_text(&pen, role | (is_origin ? STYLE_REVERSE | STYLE_BOLD : 0),
             group == GROUP_TICKS ? "nextTick" : _("microtasks"));
    pen.x++;
    ring_draw_pips(&pen, role, world_count(scene->trace, group, scene->moment));
}

static size_t draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first)
{
    (void)pane;
    (void)first;
    const int cols = MIN(area.cols, WIDEST_RING) - 1;
    const struct rect track = { area.x + (area.cols - cols + 1) / 2, area.y, cols, area.rows };
    struct platform platforms[MOST_STATIONS];
    struct bays bays;
    bays_at(scene->trace, scene->moment, &bays);
    place_stations(scene, track, platforms);
    ring_draw(scene, &bays, grid, track, platforms);

    const int middle = track.x + track.cols / 2;
    if (!scene->in_browser)
        draw_drain(scene, GROUP_TICKS,
                   pen_in(grid, (struct rect){ middle - 14, area.y, 13, 2 }, 1));
    draw_drain(scene, GROUP_MICROTASKS,
               pen_in(grid, (struct rect){ middle - 6 * scene->in_browser, area.y, 16, 2 }, 1));
    return 0;
}

const struct pane_type ring_pane = {
    .flags = PANE_RIGID,
    .least_cols = RING_COLS,
    .rows = rows_wanted,
    .title = draw_title,
    .draw = draw,
};
