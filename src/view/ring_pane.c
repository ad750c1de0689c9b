/* The loop as a ring: Node's six phases, or the browser's turn. */
#include "base/text.h"
#include "explain/names.h"
#include "explain/rules.h"
#include "explain/words.h"
#include "view/panes.h"

enum {
    NAME_COLS = 14,
    LISTED_ENTRIES = 6,
    RING_COLS = 35
};

struct station {
    const char *name;
    enum phase phase;
    enum role role;
    enum lane first_lane;
    enum lane last_lane;
};

static const struct station node_ring[] = {
    { "timers", PHASE_TIMERS, ROLE_TIMER, LANE_TIMERS, LANE_TIMERS },
    { "pending", PHASE_PENDING, ROLE_IO, LANE_PENDING, LANE_PENDING },
    { "prepare", PHASE_PREPARE, ROLE_PLAIN, LANE_NONE, LANE_NONE },
    { "poll", PHASE_POLL, ROLE_IO, LANE_POLL, LANE_POLL },
    { "check", PHASE_CHECK, ROLE_IMMEDIATE, LANE_CHECK, LANE_CHECK },
    { "close", PHASE_CLOSE, ROLE_IO, LANE_CLOSE, LANE_CLOSE },
};

static const struct station browser_ring[] = {
    { N_("task"), PHASE_TASK, ROLE_TIMER, LANE_INPUT, LANE_BACKGROUND },
    { N_("microtasks"), PHASE_COUNT, ROLE_MICROTASK, LANE_MICROTASK, LANE_MICROTASK },
    { N_("render"), PHASE_RESIZE, ROLE_RENDER, LANE_RENDER, LANE_RENDER },
    { N_("idle"), PHASE_IDLE, ROLE_IDLE, LANE_IDLE, LANE_IDLE },
};

static const struct station *stations(const struct scene *scene, size_t *count)
{
    *count = scene->in_browser ? COUNT_OF(browser_ring) : COUNT_OF(node_ring);
    return scene->in_browser ? browser_ring : node_ring;
}

static bool in_microtask(const struct scene *scene)
{
    return work_is_job(trace_label(scene->trace, scene->label)->work);
}

static bool is_current(const struct scene *scene, const struct station *station)
{
    const enum phase phase = scene->event->phase;
    if (scene->in_browser && in_microtask(scene))
        return station->first_lane == LANE_MICROTASK;
    return station->phase == (phase_is_rendering(phase) ? PHASE_RESIZE : phase);
}

static bool serves(const struct station *station, enum lane lane)
{
    return lane >= station->first_lane && lane <= station->last_lane &&
           (lane != LANE_RENDER || station->first_lane == lane);
}

static size_t count_at(const struct scene *scene, const struct station *station)
{
    size_t count = 0;
    for (enum lane lane = station->first_lane; lane <= station->last_lane; lane++)
        count +=
            serves(station, lane) ? history_count(&scene->trace->lanes[lane], scene->moment) : 0;
    return count;
}

static size_t count_rows(const struct scene *scene, enum pane pane)
{
    (void)pane;
    size_t count;
    stations(scene, &count);
    return scene->tall ? count : 2;
}

static void draw_title(const struct scene *scene, enum pane pane, struct pen *pen)
{
    (void)pane;
    const enum phase phase = scene->event->phase;
    pen_text(pen, STYLE_BOLD, scene->in_browser ? _("Loop") : _("Phases"));
    pen_text(pen, ROLE_PLAIN, " · ");
    if (phase_is_rendering(phase))
        pen_printf(pen, ROLE_PLAIN, "%s: ", _("render"));
    pen_text(pen, ROLE_PLAIN,
             scene->in_browser && phase == PHASE_TASK && in_microtask(scene) ? _("microtasks")
                                                                             : phase_title(phase));
}

static void caption(const struct scene *scene, const struct station *station, struct buf *out)
{
    const size_t count = count_at(scene, station);
    buf_truncate(out, 0);
    buf_printf(out, " %s ", scene->in_browser ? _(station->name) : station->name);
    if (count)
        buf_printf(out, count > 9 && !scene->tall ? "9+ " : "%zu ", count);
}

static void draw_station(const struct scene *scene, const struct station *station, struct pen *pen)
{
    struct buf text = { 0 };
    caption(scene, station, &text);
    pen_text(pen, station->role | (is_current(scene, station) ? STYLE_REVERSE | STYLE_BOLD : 0),
             text.bytes);
    buf_free(&text);
}

/* One side of the small ring. The lower side runs from right to left. */
static void draw_side(const struct scene *scene, const struct station *side, int count, bool lower,
                      struct pen pen)
{
    struct buf text = { 0 };
    const int right = pen.x + RING_COLS;
    int spare = RING_COLS - 2 - count;
    for (int i = 0; i < count; i++) {
        caption(scene, &side[i], &text);
        spare -= text_cols(text.bytes);
    }
    buf_free(&text);
    pen_text(&pen, ROLE_FAINT, lower ? "╰" : "╭");
    for (int i = 0; i < count; i++) {
        pen_fill(&pen, ROLE_FAINT, "─", pen.x + MAX(spare, 0) / (count + 1));
        if (!lower)
            pen_text(&pen, ROLE_FAINT, "▶");
        draw_station(scene, &side[lower ? count - 1 - i : i], &pen);
        if (lower)
            pen_text(&pen, ROLE_FAINT, "◀");
    }
    pen_fill(&pen, ROLE_FAINT, "─", right - 1);
    pen_text(&pen, ROLE_FAINT, lower ? "╯" : "╮");
}

static void draw_queue_beside(const struct scene *scene, const struct station *station,
                              struct pen *pen)
{
    struct listing listing;
    struct buf name = { 0 };
    world_glance(scene->trace, group_of(station->first_lane), scene->moment, LISTING_ROOM / 4,
                 &listing);
    for (size_t i = 0, shown = 0; i < listing.count && shown < LISTED_ENTRIES; i++) {
        const struct event *placed = &scene->trace->events.items[listing.placed[i]];
        if (!serves(station, placed->lane))
            continue;
        buf_truncate(&name, 0);
        name_briefly(scene->trace, placed->label, NAME_COLS, &name);
        pen_printf(pen, style_for_label(scene->trace, placed->label), "%s%s", shown++ ? "  " : "",
                   buf_text(&name));
    }
    buf_free(&name);
}

static void draw_render_steps(const struct scene *scene, struct pen *pen)
{
    for (enum phase step = PHASE_RESIZE; step <= PHASE_PAINT; step++) {
        pen_text(pen, step == scene->event->phase ? ROLE_RENDER | STYLE_REVERSE : ROLE_FAINT,
                 phase_title(step));
        pen->x++;
    }
}

static void draw_large(const struct scene *scene, const struct station *ring, int count,
                       struct grid *grid, struct rect area)
{
    for (int i = 0; i < count; i++) {
        struct pen pen = pen_in(grid, area, i);
        pen_text(&pen, ROLE_FAINT, i == 0 ? "╭─▶" : i == count - 1 ? "╰──" : "│ ↓");
        draw_station(scene, &ring[i], &pen);
        pen.x = MAX(pen.x, area.x + 3 + NAME_COLS);
        if (ring[i].phase == PHASE_RESIZE && phase_is_rendering(scene->event->phase)) {
            pen.x -= NAME_COLS / 4;
            draw_render_steps(scene, &pen);
        } else {
            draw_queue_beside(scene, &ring[i], &pen);
        }
    }
}

static void draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                 size_t first)
{
    (void)pane;
    (void)first;
    size_t count;
    const struct station *ring = stations(scene, &count);
    const int half = (int)count / 2;
    area.x++;
    area.cols--;
    if (scene->tall) {
        draw_large(scene, ring, (int)count, grid, area);
    } else {
        draw_side(scene, ring, half, false, pen_in(grid, area, 0));
        draw_side(scene, ring + half, half, true, pen_in(grid, area, 1));
    }
}

const struct pane_type ring_pane = {
    .items = count_rows, .title = draw_title, .draw = draw, .rigid = true
};
