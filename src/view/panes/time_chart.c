/*
 * Virtual time from left to right: a series for each kind of work, or a band for each thread, and
 * each callback's wait.
 */
#include "explain/names.h"
#include "view/draw/widgets.h"
#include "view/panes/charts.h"

/* A shorter wait reads as 0 ms, so it gets no bar. */
#define SHORTEST_WAIT (MILLISECOND / 20)

enum {
    NARROWEST_NAMES = 20,
    WIDEST_NAMES = 28,
    FIGURE_COLS = 16,
    MOST_CALLBACKS = 200, /* the chart goes back no further */
    MOST_LISTED = 12,
    BANDS_WANTED = 5,     /* more are shown only if there is room */
    LISTED_CALLBACKS = 2, /* with room for fewer, only the series are shown */
};

/* One callback: when it became ready, began and ended. What has not happened yet is NEVER. */
struct bar {
    uint32_t entry;
    uint32_t label;
    nanos ready;
    nanos begin;
    nanos end;
};

struct chart {
    const struct scene *scene;
    struct grid *grid;
    struct rect area;
    int name_cols;
    VEC(struct bar) bars;
    size_t begun; /* of those */
    struct time_axis axis;
    int row;
};

static void gather(struct chart *chart)
{
    const struct scene *scene = chart->scene;
    const struct trace *trace = scene->trace;
    const size_t last = trace->steps.items[scene->step].callback;
    for (size_t i = MAX(last, MOST_CALLBACKS) - MOST_CALLBACKS + 1; i <= last; i++) {
        const struct callback *callback = trace_callback(trace, i);
        const struct event *begin = trace_callback_event(trace, i);
        const struct event *placed = &trace->events.items[callback->placed];
        const nanos end = i == last && scene->running && scene->on_stack
                              ? chart_now(scene)
                              : world_end_time(trace, i, scene->step);
        const nanos ready =
            lane_is_queue(placed->lane) ? world_ready_time(trace, callback->placed) : begin->time;
        const bool waited = begin->time - ready >= SHORTEST_WAIT;
        vec_push(&chart->bars,
                 (struct bar){ placed->label == begin->label ? begin->entry : 0, begin->label,
                               waited ? ready : begin->time, begin->time, end });
    }
    chart->begun = chart->bars.count;
    chart->axis.from =
        last > MOST_CALLBACKS ? trace_callback_event(trace, last - MOST_CALLBACKS + 1)->time : 0;
    for (size_t group = 0; group < COUNT_OF(queue_groups); group++) {
        struct listing listing;
        world_list(trace, queue_groups[group], scene->event_index, MOST_LISTED, &listing);
        for (size_t i = 0; i < listing.count; i++) {
            const struct event *placed = &trace->events.items[listing.placed[i]];
            vec_push(&chart->bars,
                     (struct bar){ placed->entry, placed->label,
                                   world_ready_time(trace, listing.placed[i]), NEVER, NEVER });
        }
    }
}

/* A row of blocks would make a thread that is nearly always idle look blocked. */
static void draw_run(const struct chart *chart, const struct bar *bar, cell_style style)
{
    const struct time_axis *axis = &chart->axis;
    if (bar->begin == NEVER)
        return;
    if (trace_label(chart->scene->trace, bar->label)->work == WORK_RENDER)
        time_axis_fill(axis, chart->row, style, "◆", bar->begin, bar->end);
    else if (!time_axis_is_brief(axis, bar->end - bar->begin))
        time_axis_fill(axis, chart->row, style, "█", bar->begin, bar->end);
    else if (time_axis_drawn(axis, chart->row, bar->begin) != U'█')
        time_axis_fill(axis, chart->row, style, "┃", bar->begin, bar->begin);
}

static void draw_arrival(const struct chart *chart, const struct bar *bar, cell_style style)
{
    const struct time_axis *axis = &chart->axis;
    if (time_axis_drawn(axis, chart->row, bar->ready) != U'┃' &&
        (bar->begin == NEVER ||
         time_axis_column(axis, bar->ready) < time_axis_column(axis, bar->begin)))
        time_axis_fill(axis, chart->row, style, "▼", bar->ready, bar->ready);
}

static bool has_series(const struct scene *scene, enum role role)
{
    const bool node_only = role == ROLE_TICK;
    const bool browser_only = role == ROLE_RENDER || role == ROLE_IDLE;
    return timeline_series_name(scene, role) && (scene->layout->extents.roles & 1U << role) &&
           !(scene->in_browser ? node_only : browser_only);
}

/* Draws the bars of one role or, with ROLE_COUNT, of all. */
static void draw_bars(const struct chart *chart, enum role only)
{
    for (int pass = 0; pass < 2 && chart->row < chart->area.rows; pass++) {
        vec_each (const struct bar, bar, &chart->bars) {
            const enum role role =
                theme_role_for(trace_label(chart->scene->trace, bar->label)->work);
            if (only == ROLE_COUNT || role == only)
                (pass ? draw_arrival : draw_run)(chart, bar, role);
        }
    }
}

static void draw_series(struct chart *chart, enum role role)
{
    draw_bars(chart, role);
    struct pen pen = pen_in(chart->grid, chart->area, chart->row++);
    pen_text(&pen, role | STYLE_BOLD, timeline_series_name(chart->scene, role));
}

/* A line runs under the bars for as long as the thread lives. */
static void draw_band(const struct scene *thread, struct rect area, struct time_axis axis, int row)
{
    struct chart band = { .scene = thread, .grid = axis.grid, .area = area, .row = row };
    gather(&band);
    const nanos from = MAX(band.axis.from, trace_step_event(thread->trace, 0)->time);
    const nanos until = thread->event->kind == EVENT_FINISH ? thread->event->time : thread->time;
    band.axis = axis;
    if (until >= axis.from) {
        time_axis_fill(&axis, row, ROLE_LINE, "─", from, until);
        draw_bars(&band, ROLE_COUNT);
    }
    vec_free(&band.bars);
}

int time_chart_bands(const struct scene *scene)
{
    const int workers = scene->layout->params.workers;
    return workers ? MIN(workers + 1, BANDS_WANTED) : 0;
}

/* Short of rows, the main thread is followed by the page of workers that has the scene's own. */
int time_chart_draw_bands(const struct scene *scene, struct rect area, struct time_axis axis,
                          int row)
{
    const uint32_t workers = (uint32_t)scene->layout->params.workers;
    const uint32_t room = (uint32_t)MAX(area.rows - row - 1, 1);
    const uint32_t first = (scene_worker(scene) - 1) / room * room + 1;
    for (uint32_t id = 0; id <= workers && row < area.rows; id = id ? id + 1 : first, row++) {
        struct pen pen = pen_in(axis.grid, area, row);
        SCOPED struct buf name = { 0 };
        thread_name(id, &name);
        pen.right = axis.area.x;
        pen_text(&pen, id == scene->trace->thread ? STYLE_BOLD : ROLE_FAINT, name.bytes);
        if (scene_has_thread(scene, id)) {
            const struct scene thread = scene_of_thread(scene, id);
            draw_band(&thread, area, axis, row);
        }
    }
    return row;
}

/* Calls of one function are told apart by the numbers that the queues give them. */
static void draw_name(const struct chart *chart, const struct bar *bar, struct pen pen)
{
    const struct trace *trace = chart->scene->trace;
    SCOPED struct buf text = { 0 };
    vec_each (const struct bar, other, &chart->bars) {
        if (bar->entry && other->entry != bar->entry && !text.length &&
            label_alike(trace_label(trace, other->label), trace_label(trace, bar->label)))
            buf_printf(&text, "#%u", trace_entry(trace, bar->entry)->ordinal);
    }
    pen_right(&pen, ROLE_FAINT, buf_text(&text));
    buf_truncate(&text, 0);
    name_briefly(trace, bar->label, pen_room(&pen), &text);
    pen_text(&pen, scene_style_of(chart->scene, bar->label), buf_text(&text));
}

static void draw_callback(struct chart *chart, const struct bar *bar)
{
    const cell_style style = scene_style_of(chart->scene, bar->label);
    const nanos waited = MIN(bar->begin, chart_now(chart->scene)) - bar->ready;
    SCOPED struct buf text = { 0 };
    struct pen pen = pen_in(
        chart->grid,
        (struct rect){ chart->area.x, chart->area.y, chart->name_cols - 1, chart->area.rows },
        chart->row);
    draw_name(chart, bar, pen);
    time_axis_fill(&chart->axis, chart->row, style, "░", bar->ready, bar->begin);
    draw_run(chart, bar, style);
    draw_arrival(chart, bar, style);

    pen = pen_in(chart->grid, chart->area, chart->row++);
    buf_truncate(&text, 0);
    say_time(&text, waited);
    pen_right(&pen, ROLE_FAINT, text.bytes);
    pen.right = chart->area.x + chart->area.cols - FIGURE_COLS / 2;
    buf_truncate(&text, 0);
    if (bar->begin != NEVER)
        say_time(&text, bar->begin);
    pen_right(&pen, ROLE_PLAIN, buf_text(&text));
}

static void draw_callbacks(struct chart *chart)
{
    const struct rect area = chart->area;
    struct pen rule = draw_heading(
        chart->grid, (struct rect){ area.x, area.y + chart->row++, area.cols, 1 }, _("Callbacks"));
    draw_remark(&rule, _("starts  waited"));
    const size_t room = (size_t)(area.rows - chart->row);
    /* What is only queued must not push out the callback that has run last. */
    const size_t first =
        MIN(MAX(chart->bars.count, room) - room, MAX(chart->begun, room / 2) - room / 2);
    for (size_t i = first; i < MIN(chart->bars.count, first + room); i++)
        draw_callback(chart, &chart->bars.items[i]);
}

struct share time_chart_rows(const struct scene *scene)
{
    int rows = 1;
    for (enum role role = 0; role < ROLE_COUNT; role++)
        rows += has_series(scene, role);
    if (time_chart_bands(scene))
        return (struct share){ .least = 1 + time_chart_bands(scene),
                               .want = 2 + MIN(scene->layout->params.workers, MOST_WORKERS_AT_ONCE),
                               .weight = 4 };
    const int listed = (int)CLAMP(scene->layout->extents.callbacks, LISTED_CALLBACKS, MOST_LISTED);
    return (struct share){ .least = rows, .want = rows + 1 + listed, .weight = 4 };
}

void time_chart_draw(const struct scene *scene, struct grid *grid, struct rect area)
{
    struct chart chart = { .scene = scene, .grid = grid, .area = area, .row = 1 };
    chart.name_cols = CLAMP(scene->layout->extents.name_cols + 1, NARROWEST_NAMES, WIDEST_NAMES);
    chart.name_cols = MIN(chart.name_cols, area.cols / 3);
    chart.axis = (struct time_axis){ grid, area, .until = chart_now(scene) };
    chart.axis.area.x += chart.name_cols;
    chart.axis.area.cols -= chart.name_cols + FIGURE_COLS;
    gather(&chart);
    time_axis_draw(&chart.axis);
    if (time_chart_bands(scene))
        chart.row = time_chart_draw_bands(scene, area, chart.axis, chart.row);
    for (enum role role = 0; role < ROLE_COUNT && !time_chart_bands(scene); role++) {
        if (has_series(scene, role))
            draw_series(&chart, role);
    }
    if (area.rows - chart.row > LISTED_CALLBACKS)
        draw_callbacks(&chart);
    vec_free(&chart.bars);
}
