/*
 * The loop as a closed track, which runs clockwise. Its stations stand at the corners and on the
 * sides. Each has its queue inside the ring, on a stem:
 *
 *     ╭▶ timers ────────────▶ pending ╮
 *     │  ╰ ring() :2                  │
 *     ▲ close                 prepare ▼
 *     │  ╭ second() :10               │
 *     ╰─ check ●────────────── poll ◀─╯
 */
#include "base/text.h"
#include "explain/rules.h"
#include "explain/words.h"
#include "view/layout/pane.h"
#include "view/layout/stage.h"
#include "view/panes/cards.h"

enum {
    STEM_COLS = 4,   /* from the track to a card, on either side */
    ROUND_COLS = 44, /* a wider ring would look like one more box */
    QUEUE_ROWS_WANTED = 3,
    MOST_QUEUE_ROWS = 8,
    SOURCE_NAME_COLS = 8,
};

enum level {
    LEVEL_TOP,
    LEVEL_MIDDLE,
    LEVEL_BOTTOM
};

struct station {
    enum phase phase;
    enum role role;
    enum level level;
    bool at_right;
    enum task_queue first_queue;
    enum task_queue end_queue;
};

/* In the order of their queues' rows, in which no stem has to cross a card. */
static const struct station node_stations[] = {
    { PHASE_PENDING, ROLE_IO, LEVEL_TOP, true, QUEUE_PENDING, QUEUE_POLL },
    { PHASE_TIMERS, ROLE_TIMER, LEVEL_TOP, false, QUEUE_TIMERS, QUEUE_PENDING },
    { PHASE_PREPARE, ROLE_PLAIN, LEVEL_MIDDLE, true, TASK_QUEUE_COUNT, TASK_QUEUE_COUNT },
    { PHASE_CLOSE, ROLE_IO, LEVEL_MIDDLE, false, QUEUE_CLOSE, QUEUE_INPUT },
    { PHASE_POLL, ROLE_IO, LEVEL_BOTTOM, true, QUEUE_POLL, QUEUE_CHECK },
    { PHASE_CHECK, ROLE_IMMEDIATE, LEVEL_BOTTOM, false, QUEUE_CHECK, QUEUE_CLOSE },
};

static const struct station browser_stations[] = {
    { PHASE_TASK, ROLE_PLAIN, LEVEL_TOP, false, QUEUE_INPUT, QUEUE_RENDER },
    { PHASE_RESIZE, ROLE_RENDER, LEVEL_BOTTOM, true, QUEUE_RENDER, QUEUE_IDLE },
    { PHASE_IDLE, ROLE_IDLE, LEVEL_BOTTOM, false, QUEUE_IDLE, TASK_QUEUE_COUNT },
};

struct drawing {
    const struct scene *scene;
    struct grid *grid;
    struct rect track;
    struct rect rest; /* the rows inside it that no queue has yet */
    struct task_queues queues;
    struct share rows[TASK_QUEUE_COUNT];
    struct cards cards;
};

/* Only Node has stations on the sides, which need a row. */
static int track_rows(const struct scene *scene)
{
    return scene->in_browser ? 2 : 3;
}

static struct share rows_wanted(const struct scene *scene, int cols)
{
    (void)cols;
    struct share rows = { .want = track_rows(scene), .most = track_rows(scene) + 2, .weight = 8 };
    for (enum task_queue queue = 0; queue < TASK_QUEUE_COUNT; queue++) {
        rows.want += MIN(scene->stage->survey.queue_peaks[queue], QUEUE_ROWS_WANTED);
        rows.most += MIN(scene->stage->survey.queue_peaks[queue], MOST_QUEUE_ROWS);
    }
    rows.least = CLAMP(rows.want, 3, track_rows(scene) + 1);
    rows.want = MAX(rows.want, rows.least);
    return rows;
}

static int cols_wanted(const struct scene *scene)
{
    return cards_cols(scene) + 2 * STEM_COLS;
}

static size_t count_items(const struct scene *scene, enum pane pane)
{
    (void)pane;
    struct task_queues queues;
    task_queues_at(scene->trace, scene->moment, &queues);
    return queues.listed;
}

static uint32_t placed_of(const struct scene *scene, enum pane pane, size_t item)
{
    (void)pane;
    struct task_queues queues;
    task_queues_at(scene->trace, scene->moment, &queues);
    return task_queues_item(&queues, item);
}

/* In a browser, rendering and idle time are on the ring too, and are no macrotasks. */
static void add_macrotasks(const struct scene *scene, struct buf *out)
{
    const struct history *lanes = scene->trace->lanes;
    buf_printf(out, "%s (%zu)", _("Macrotasks"),
               world_count(scene->trace, GROUP_MACROTASKS, scene->moment) -
                   history_count(&lanes[LANE_RENDER], scene->moment) -
                   history_count(&lanes[LANE_IDLE], scene->moment));
}

static void word_heading(const struct scene *scene, struct heading *heading)
{
    const enum phase phase = scene->event->phase;
    const bool is_node_phase = phase >= PHASE_TIMERS && phase <= PHASE_CLOSE;
    const char *where = is_node_phase               ? N_("{what} phase")
                        : phase_is_rendering(phase) ? N_("render: {what}")
                                                    : "{what}";
    struct buf *remark = &heading->remark;
    if (scene->in_browser)
        buf_puts(&heading->subtitle, _("Event loop"));
    else
        add_macrotasks(scene, &heading->subtitle);
    say(remark, phase == PHASE_TASK ? "" : where, (struct blanks){ .what = phase_title(phase) });
    const size_t without_turn = remark->length;
    buf_puts(remark, without_turn ? " · " : "");
    say(remark, N_("turn {n}"), (struct blanks){ .n = scene->event->turn });
    if (!scene->event->turn ||
        text_cols(heading->subtitle.bytes) + text_cols(remark->bytes) > heading->cols)
        buf_truncate(remark, without_turn);
}

static bool holds_next_or_selected(const struct scene *scene,
                                   const struct task_queue_contents *queue)
{
    if (scene->view->focus == PANE_RING)
        return scene->view->selected - queue->first_item < queue->count;
    return queue->count && card_is_next(scene, queue->placed[0]);
}

/* Each queue keeps its rows for the whole run, unless one that is in use would then have none. */
static void share_rows(struct drawing *drawing)
{
    const struct scene *scene = drawing->scene;
    const enum task_queue origin = task_queue_of(scene->trace, scene_origin(scene));
    struct share needs[TASK_QUEUE_COUNT];
    for (enum task_queue queue = 0; queue < TASK_QUEUE_COUNT; queue++) {
        const struct task_queue_contents *contents = &drawing->queues.each[queue];
        const int peak = scene->stage->survey.queue_peaks[queue];
        drawing->rows[queue] = (struct share){ .want = peak };
        needs[queue] = (struct share){ .least = holds_next_or_selected(scene, contents),
                                       .want = (int)contents->count + (queue == origin) };
    }
    share_out(drawing->rows, TASK_QUEUE_COUNT, drawing->rest.rows);
    share_out(needs, TASK_QUEUE_COUNT, drawing->rest.rows);
    bool is_short = false;
    for (enum task_queue queue = 0; queue < TASK_QUEUE_COUNT; queue++)
        is_short |= needs[queue].want && !drawing->rows[queue].got;
    for (enum task_queue queue = 0; queue < TASK_QUEUE_COUNT && is_short; queue++)
        drawing->rows[queue] = needs[queue];
}

static void draw_stem(const struct drawing *drawing, const struct station *station, int station_y,
                      int card_y)
{
    static const char *const ends[2][2] = { { "╰", "╯" }, { "╭", "╮" } };
    const struct rect track = drawing->track;
    const int x = station->at_right ? track.x + track.cols - STEM_COLS : track.x + STEM_COLS - 1;
    const int toward = station_y > card_y ? 1 : -1;
    for (int y = card_y; y != station_y; y += toward) {
        struct pen pen = pen_in(drawing->grid, (struct rect){ x, y, 1, 1 }, 0);
        const uint32_t there = grid_cell(drawing->grid, x, y)->code;
        const bool branches = there != ' ' && (y == card_y || there != U'│');
        if (branches)
            pen_text(&pen, station->role, station->at_right ? "┤" : "├");
        else
            pen_text(&pen, station->role, y == card_y ? ends[toward > 0][station->at_right] : "│");
    }
}

/* A browser has a queue for each source of macrotasks, which is named where there is room. */
static void draw_source(const struct drawing *drawing, enum task_queue queue, struct rect *area)
{
    static const char *const names[TASK_QUEUE_COUNT] = {
        [QUEUE_INPUT] = N_("input"),
        [QUEUE_TIMER_TASKS] = N_("timers"),
        [QUEUE_NETWORK] = N_("network"),
        [QUEUE_OTHER_TASKS] = N_("other"),
    };
    if (!names[queue] || area->cols < cards_cols(drawing->scene) + SOURCE_NAME_COLS / 2)
        return;
    struct pen pen = pen_in(drawing->grid, *area, 0);
    pen_right(&pen, ROLE_FAINT, _(names[queue]));
    area->cols -= SOURCE_NAME_COLS;
}

static void draw_queue(struct drawing *drawing, const struct station *station,
                       enum task_queue queue, int station_y)
{
    const struct scene *scene = drawing->scene;
    const struct task_queue_contents *contents = &drawing->queues.each[queue];
    struct rect area = rect_take_rows(&drawing->rest, drawing->rows[queue].got);
    size_t first = 0;
    draw_source(drawing, queue, &area);
    if (scene->view->focus == PANE_RING && holds_next_or_selected(scene, contents)) {
        first =
            first_in_view(contents->count, scene->view->selected - contents->first_item, area.rows);
    } else if (area.rows && queue == task_queue_of(scene->trace, scene_origin(scene))) {
        draw_stem(drawing, station, station_y, area.y);
        cards_draw_origin(scene, drawing->grid, &area, contents->count > 0, station->at_right);
    }
    for (size_t i = first; i < contents->count && area.rows; i++) {
        draw_stem(drawing, station, station_y, area.y);
        cards_add(&drawing->cards, (struct card){ contents->placed[i], contents->first_item + i,
                                                  rect_take_rows(&area, 1), station->at_right });
    }
}

/* The arrow before a station is where the token stands while the loop is there. */
static void draw_station(const struct drawing *drawing, const struct station *station, int y)
{
    static const char *const arrows[3][2] = { { "▶", "▶" }, { "▲", "▼" }, { "◀", "◀" } };
    const struct scene *scene = drawing->scene;
    const struct rect track = drawing->track;
    const enum phase phase =
        phase_is_rendering(scene->event->phase) ? PHASE_RESIZE : scene->event->phase;
    const bool is_current = phase == station->phase && scene->event->kind != EVENT_FINISH;
    struct buf name = { 0 };
    if (station->phase == PHASE_TASK)
        add_macrotasks(scene, &name);
    else
        buf_puts(&name, station->phase == PHASE_RESIZE ? _("render") : phase_title(station->phase));
    const int cols = text_cols(name.bytes) + 2;
    const int margin = station->level == LEVEL_MIDDLE ? 1 : 2;
    struct pen pen = pen_in(drawing->grid, (struct rect){ track.x, y, track.cols, 1 }, 0);
    pen.x = station->at_right ? track.x + track.cols - margin - cols : track.x + margin;
    const bool arrow_is_after =
        station->level == LEVEL_BOTTOM || (station->level == LEVEL_MIDDLE && station->at_right);
    const struct rect arrow = { arrow_is_after ? pen.x + cols : pen.x - 1, y, 1, 1 };
    pen_printf(&pen, station->role | (is_current ? STYLE_RAISED | STYLE_BOLD : 0), " %s ",
               name.bytes);
    const char *glyph = arrows[station->level][station->at_right];
    pen = pen_in(drawing->grid, arrow, 0);
    pen_text(&pen, is_current ? station->role | STYLE_BOLD : ROLE_PLAIN, is_current ? "●" : glyph);
    if (is_current)
        grid_add_region(drawing->grid, (struct hit_region){ .kind = REGION_TOKEN,
                                                            .id = text_glyph(glyph).code,
                                                            .area = track,
                                                            .words = arrow });
    buf_free(&name);
}

static int rows_at_level(const struct drawing *drawing, const struct station *stations,
                         size_t count, enum level level)
{
    int rows = 0;
    for (const struct station *station = stations; station < stations + count; station++) {
        for (enum task_queue queue = station->first_queue; queue < station->end_queue; queue++)
            rows += station->level == level ? drawing->rows[queue].got : 0;
    }
    return rows;
}

/* Rows to spare go to either side of the middle, so that each queue stays by its station. */
static void draw_stations(struct drawing *drawing, const struct station *stations, size_t count)
{
    const struct rect track = drawing->track;
    int spare = drawing->rest.rows;
    for (enum level level = LEVEL_TOP; level <= LEVEL_BOTTOM; level++)
        spare -= rows_at_level(drawing, stations, count, level);
    const int middle_rows = track_rows(drawing->scene) - 2;
    drawing->rest.rows += middle_rows;
    for (enum level level = LEVEL_TOP; level <= LEVEL_BOTTOM; level++) {
        int y = level == LEVEL_TOP ? track.y : track.y + track.rows - 1;
        if (level == LEVEL_MIDDLE) {
            rect_take_rows(&drawing->rest, spare / 2);
            y = rect_take_rows(&drawing->rest, middle_rows).y;
        } else if (level == LEVEL_BOTTOM) {
            rect_take_rows(&drawing->rest, spare - spare / 2);
        }
        for (const struct station *station = stations; station < stations + count; station++) {
            if (station->level != level)
                continue;
            draw_station(drawing, station, y);
            for (enum task_queue queue = station->first_queue; queue < station->end_queue; queue++)
                draw_queue(drawing, station, queue, y);
        }
    }
}

static size_t draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first)
{
    (void)first;
    if (area.rows < 3)
        return 0;
    area.cols =
        MIN(area.cols, MAX(cols_wanted(scene) + SOURCE_NAME_COLS * scene->in_browser, ROUND_COLS));
    struct drawing drawing = { .scene = scene, .grid = grid, .track = area };
    drawing.rest = rect_inset(
        (struct rect){ area.x, area.y + 1, area.cols, area.rows - track_rows(scene) }, STEM_COLS);
    task_queues_at(scene->trace, scene->moment, &drawing.queues);
    share_rows(&drawing);
    if (!drawing.rows[QUEUE_POLL].got && !drawing.rows[QUEUE_PENDING].got &&
        !drawing.rows[QUEUE_RENDER].got)
        drawing.rest.cols += STEM_COLS - 1;
    draw_border(grid, area, ROLE_PLAIN, true);
    if (scene->in_browser) {
        struct pen pen = pen_in(grid, area, area.rows / 2);
        pen_text(&pen, ROLE_PLAIN, "▲");
        pen_right(&pen, ROLE_PLAIN, "▼");
        draw_stations(&drawing, browser_stations, COUNT_OF(browser_stations));
    } else {
        draw_stations(&drawing, node_stations, COUNT_OF(node_stations));
    }
    cards_draw(scene, pane, grid, &drawing.cards);
    return world_count(scene->trace, GROUP_MACROTASKS, scene->moment) - drawing.cards.count;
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
