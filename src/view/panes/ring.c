/*
 * The loop as a closed track, which runs clockwise. Its stations are on its right side, and each
 * has its queue beside it:
 *
 *     ╭─▶─╮ timers  ring() :2
 *     │   ▼ pending
 *     ▲   ▼ prepare
 *     │   ▼ poll
 *     │   ● check   second() :10
 *     ╰─◀─╯ close
 */
#include "explain/rules.h"
#include "view/layout/pane.h"
#include "view/panes/cards.h"

enum {
    NARROWEST_TRACK = 4,
    WIDEST_TRACK = 13,
    ROUND_TRACK = 9, /* a narrower one looks like a list, and has no room for "event loop" */
    QUEUE_ROWS_WANTED = 3,
    MOST_QUEUE_ROWS = 8,
    STATION_COLS = 16, /* for the longest name of a station */
};

/* The part of the ring beside a queue. */
static const struct section {
    enum phase phase;
    enum role role;
    const char *source; /* a browser's source of macrotasks, which is no station; otherwise NULL */
} sections[TASK_QUEUE_COUNT] = {
    [QUEUE_TIMERS] = { PHASE_TIMERS, ROLE_TIMER, NULL },
    [QUEUE_PENDING] = { PHASE_PENDING, ROLE_IO, NULL },
    [QUEUE_PREPARE] = { PHASE_PREPARE, ROLE_PLAIN, NULL },
    [QUEUE_POLL] = { PHASE_POLL, ROLE_IO, NULL },
    [QUEUE_CHECK] = { PHASE_CHECK, ROLE_IMMEDIATE, NULL },
    [QUEUE_CLOSE] = { PHASE_CLOSE, ROLE_IO, NULL },
    [QUEUE_MACROTASKS] = { PHASE_TASK, ROLE_PLAIN, NULL },
    [QUEUE_INPUT] = { PHASE_TASK, ROLE_FAINT, N_("input") },
    [QUEUE_TIMER_TASKS] = { PHASE_TASK, ROLE_FAINT, N_("timers") },
    [QUEUE_NETWORK] = { PHASE_TASK, ROLE_FAINT, N_("network") },
    [QUEUE_OTHER_TASKS] = { PHASE_TASK, ROLE_FAINT, N_("other") },
    [QUEUE_RENDER] = { PHASE_RESIZE, ROLE_RENDER, NULL },
    [QUEUE_IDLE] = { PHASE_IDLE, ROLE_IDLE, NULL },
};

/* One drawing of it. */
struct ring {
    const struct scene *scene;
    size_t scrolled_to; /* the first item to show */
    struct task_queues queues;
    struct share rows[TASK_QUEUE_COUNT];
    struct cards cards;
};

/* A worker gets no input, and neither renders nor has idle time. */
static bool is_absent(const struct scene *scene, enum task_queue queue)
{
    return scene->trace->thread &&
           (queue == QUEUE_INPUT || queue == QUEUE_RENDER || queue == QUEUE_IDLE);
}

/* The other host's sections get no rows. */
static bool is_station(const struct scene *scene, enum task_queue queue)
{
    return scene->in_browser == (queue >= QUEUE_MACROTASKS) && !sections[queue].source;
}

static const char *name_of(const struct section *section)
{
    if (section->source)
        return _(section->source);
    return section->phase == PHASE_RESIZE ? _("render") : phase_title(section->phase);
}

/* Only a name that ever has a card beside it needs a column kept for it. */
static int name_cols(const struct scene *scene)
{
    int cols = 0;
    for (enum task_queue queue = 0; queue < TASK_QUEUE_COUNT; queue++) {
        if (scene->layout->extents.queue_peaks[queue])
            cols = MAX(cols, text_cols(name_of(&sections[queue])) + 1);
    }
    return cols;
}

/*
 * It needs a row for each station, and one for the next card under the origin: seven in Node. A
 * browser needs one more, as its macrotasks stand below their station.
 */
static struct share rows_wanted(const struct scene *scene, int cols UNUSED)
{
    struct share rows = { .least = 1 + scene->in_browser, .most = 2, .weight = 4 };
    for (enum task_queue queue = 0; queue < TASK_QUEUE_COUNT; queue++) {
        const int peak = scene->layout->extents.queue_peaks[queue];
        const int station = is_station(scene, queue);
        rows.least += station;
        rows.want += CLAMP(peak, station, QUEUE_ROWS_WANTED);
        rows.most += CLAMP(peak, station, MOST_QUEUE_ROWS);
    }
    rows.least = MIN(rows.least, rows.want);
    /* With a top and a bottom of its own, it has no station on a corner. */
    if (scene->in_browser || scene->layout->extents.task_cols)
        rows.want += 2;
    return rows;
}

/* The fewest in which any card can be read, even when it is the next. */
static int least_card_cols(const struct scene *scene)
{
    return next_mark_cols() + scene->layout->extents.task_cols;
}

static int cols_wanted(const struct scene *scene)
{
    return ROUND_TRACK + MAX(name_cols(scene) + least_card_cols(scene), STATION_COLS);
}

static size_t count_items(const struct scene *scene, enum pane pane UNUSED)
{
    struct task_queues queues;
    task_queues_at(scene->trace, scene->event_index, &queues);
    return queues.listed;
}

static uint32_t placed_of(const struct scene *scene, enum pane pane UNUSED, size_t item)
{
    struct task_queues queues;
    task_queues_at(scene->trace, scene->event_index, &queues);
    for (enum task_queue queue = 0; queue < TASK_QUEUE_COUNT; queue++) {
        if (item < queues.each[queue].first_item + queues.each[queue].count)
            return queues.each[queue].placed[item - queues.each[queue].first_item];
    }
    return 0;
}

/* In a browser, rendering and idle time are on the ring too, and are no macrotasks. */
static void add_macrotasks(const struct scene *scene, struct buf *out)
{
    const struct history *lanes = scene->trace->lanes;
    buf_printf(out, "%s (%zu)", _("Macrotasks"),
               world_count(scene->trace, GROUP_MACROTASKS, scene->event_index) -
                   history_count(&lanes[LANE_RENDER], scene->event_index) -
                   history_count(&lanes[LANE_IDLE], scene->event_index));
}

static void word_heading(const struct scene *scene, struct heading *heading)
{
    const enum phase phase = scene->event->phase;
    const bool is_node_phase = phase_kinds[phase] == LIBUV_PHASE;
    const char *where = is_node_phase               ? N_("{what} phase")
                        : phase_is_rendering(phase) ? N_("render: {what}")
                                                    : "{what}";
    struct buf *remark = &heading->remark;
    if (scene->in_browser)
        buf_puts(&heading->subtitle, _("Event loop"));
    else
        add_macrotasks(scene, &heading->subtitle);
    say(remark, phase == PHASE_TASK ? "" : where, .what = phase_title(phase));
    const size_t without_turn = remark->length;
    buf_puts(remark, without_turn ? " · " : "");
    say(remark, N_("turn {n}"), .n = scene->event->turn);
    if (!scene->event->turn ||
        text_cols(heading->subtitle.bytes) + text_cols(remark->bytes) > heading->cols)
        buf_truncate(remark, without_turn);
}

static bool is_current(const struct scene *scene, const struct section *section)
{
    const enum phase phase = scene->event->phase;
    return !section->source && scene->event->kind != EVENT_FINISH &&
           section->phase == (phase_is_rendering(phase) ? PHASE_RESIZE : phase);
}

static bool is_origin(const struct scene *scene, enum task_queue queue)
{
    const enum task_queue origin =
        scene_is_in_frame(scene) ? QUEUE_RENDER : task_queue_of(scene->trace, scene_origin(scene));
    return origin == queue && scene->view->focus != PANE_RING;
}

static bool holds_next_or_selected(const struct scene *scene,
                                   const struct task_queue_contents *queue)
{
    if (scene->view->focus == PANE_RING)
        return scene->view->selected - queue->first_item < queue->count;
    return queue->count && card_is_next(scene, queue->placed[0]);
}

/*
 * Each section keeps its rows for the whole run, unless one that is in use would then have too
 * few. Returns the rows that are left over.
 */
static int share_rows(struct ring *ring, int rows)
{
    const struct scene *scene = ring->scene;
    struct share needs[TASK_QUEUE_COUNT];
    for (enum task_queue queue = 0; queue < TASK_QUEUE_COUNT; queue++) {
        const struct task_queue_contents *contents = &ring->queues.each[queue];
        const int origin = is_origin(scene, queue);
        const int station = is_station(scene, queue);
        const int needed = origin + holds_next_or_selected(scene, contents);
        ring->rows[queue] =
            (struct share){ .least = station, .want = scene->layout->extents.queue_peaks[queue] };
        needs[queue] =
            (struct share){ .least = MAX(needed, station), .want = origin + (int)contents->count };
    }
    const int spare = share_out(ring->rows, TASK_QUEUE_COUNT, rows);
    for (enum task_queue queue = 0; queue < TASK_QUEUE_COUNT; queue++) {
        if (ring->rows[queue].got < MAX(needs[queue].least, MIN(needs[queue].want, 1))) {
            memcpy(ring->rows, needs, sizeof(needs));
            return share_out(ring->rows, TASK_QUEUE_COUNT, rows);
        }
    }
    return spare;
}

static void draw_queue(struct ring *ring, enum task_queue id, struct grid *grid, struct rect area)
{
    const struct scene *scene = ring->scene;
    const struct task_queue_contents *queue = &ring->queues.each[id];
    const bool is_focused = scene->view->focus == PANE_RING;
    size_t first = is_focused ? 0 : ring->scrolled_to - MIN(ring->scrolled_to, queue->first_item);
    if (is_origin(scene, id))
        cards_draw_origin(scene, grid, rect_take_rows(&area, 1));
    if (is_focused && holds_next_or_selected(scene, queue))
        first = first_in_view(queue->count, scene->view->selected - queue->first_item, area.rows);
    for (size_t i = first; i < queue->count && area.rows; i++)
        cards_add(&ring->cards, (struct card){ .placed = queue->placed[i],
                                               .item = queue->first_item + i,
                                               .area = rect_take_rows(&area, 1) });
}

/* A station is an arrow on the track, or a dot while the loop is there. */
static void draw_station(const struct scene *scene, const struct section *section,
                         struct grid *grid, struct rect track, int y)
{
    const struct rect stop = { track.x + track.cols - 1, y, 1, 1 };
    struct pen pen = pen_in(grid, stop, 0);
    if (grid_cell(grid, stop.x, y)->code == U'│')
        pen_text(&pen, ROLE_PLAIN, "▼");
    if (!is_current(scene, section))
        return;
    grid_add_region(grid, (struct hit_region){ .kind = REGION_LOOP_DOT,
                                               .id = grid_cell(grid, stop.x, y)->code,
                                               .area = track,
                                               .words = stop });
    pen.x = stop.x;
    pen_text(&pen, section->role | STYLE_BOLD, "●");
}

/* Returns the area that is left for cards. A source's name gives way to them. */
static struct rect draw_name(const struct scene *scene, const struct section *section,
                             struct grid *grid, struct rect area)
{
    int cols = name_cols(scene);
    SCOPED struct buf name = { 0 };
    if (section->source && cols + least_card_cols(scene) > area.cols)
        cols = 0;
    else if (section->phase == PHASE_TASK && !section->source)
        add_macrotasks(scene, &name);
    else
        buf_puts(&name, name_of(section));
    struct pen pen = pen_in(grid, area, 0);
    pen_printf(&pen, section->role | (is_current(scene, section) ? STYLE_BOLD : 0), " %s",
               buf_text(&name));
    cols = MAX(cols, pen.x - area.x) + 1;
    return (struct rect){ area.x + cols, area.y, area.cols - cols, area.rows };
}

static void draw_track(const struct scene *scene, struct grid *grid, struct rect track)
{
    const int arrow_rows[] = { 0, (track.rows - 1) / 2, track.rows - 1 };
    static const char *const arrows[] = { "▶", "▲", "◀" };
    draw_border(grid, track, ROLE_PLAIN, true);
    for (size_t i = 0; i < COUNT_OF(arrows); i++) {
        struct pen pen = pen_in(grid, track, arrow_rows[i]);
        pen.x += i == 1 ? 0 : track.cols / 2;
        pen_text(&pen, ROLE_PLAIN, arrows[i]);
    }
    const struct rect inside = rect_inset(track, MAX(track.cols - ROUND_TRACK, 0) / 2 + 2);
    if (!scene->in_browser && track.cols >= ROUND_TRACK - 1)
        grid_paragraph(grid, inside, arrow_rows[1], ROLE_FAINT,
                       track.cols >= ROUND_TRACK ? _("event loop") : _("loop"));
}

/* It shrinks so that `ring()` is whole, and grows only once there is room for `ring() :2`. */
static int track_cols(const struct scene *scene, int cols)
{
    const int spare = cols - cols_wanted(scene);
    const int growth = MAX(spare - (cards_cols(scene) - least_card_cols(scene)), MIN(spare, 0));
    return CLAMP(ROUND_TRACK + growth, NARROWEST_TRACK, WIDEST_TRACK);
}

static size_t draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first)
{
    struct ring ring = { .scene = scene, .scrolled_to = first };
    task_queues_at(scene->trace, scene->event_index, &ring.queues);
    const int spare = share_rows(&ring, area.rows);
    area.cols += RAIL_COLS - 1;
    const int cols = track_cols(scene, area.cols);
    const struct rect track = { area.x, area.y, cols, area.rows };
    struct rect rest = { area.x + cols, area.y + spare / 2, area.cols - cols, area.rows };
    draw_track(scene, grid, track);
    for (enum task_queue queue = 0; queue < TASK_QUEUE_COUNT; queue++) {
        const struct rect rows = rect_take_rows(&rest, ring.rows[queue].got);
        if (!rows.rows || is_absent(scene, queue))
            continue;
        if (is_station(scene, queue))
            draw_station(scene, &sections[queue], grid, track, rows.y);
        draw_queue(&ring, queue, grid, draw_name(scene, &sections[queue], grid, rows));
    }
    cards_draw(scene, pane, grid, &ring.cards);
    return world_count(scene->trace, GROUP_MACROTASKS, scene->event_index) - ring.cards.count;
}

const struct pane_type ring_pane = {
    .name = "ring",
    .flags = PANE_SELECTS,
    .group = GROUP_MACROTASKS,
    .rows = rows_wanted,
    .cols = cols_wanted,
    .items = count_items,
    .placed = placed_of,
    .scope = card_scope,
    .heading = word_heading,
    .draw = draw,
};
