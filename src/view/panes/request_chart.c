/* The timeline of a server: a lane for each request, from when it came until its reply. */
#include "explain/findings.h"
#include "view/panes/charts.h"

#define SHORTEST_BLOCK (10 * MILLISECOND)

enum {
    NAME_COLS = 18,
    FIGURE_COLS = 17,
    FEWEST_LANES = 3,
    MOST_LANES = 10,
    MOST_CALLBACKS = 5000, /* the chart goes back no further */
    MOST_QUEUED = 64,
};

struct chart {
    const struct scene *scene;
    struct rect area;
    struct time_axis axis;
    size_t first_callback;
};

/* Where the callback spent its time is added only if all of that fits. */
static void label_block(const struct chart *chart, size_t callback, struct pen bar)
{
    const struct trace *trace = chart->scene->trace;
    const struct event *begin = trace_callback_event(trace, callback);
    const nanos end = world_end_time(trace, callback, chart->scene->step);
    SCOPED struct buf words = { 0 };
    say(&words, N_(" blocks for {time} "), .time = end - begin->time);
    const size_t short_bytes = words.length;
    finding_say_place(trace, callback, &words);
    if (text_cols(words.bytes) >= pen_room(&bar))
        buf_truncate(&words, short_bytes);
    if (text_cols(words.bytes) <= pen_room(&bar))
        pen_text(&bar, scene_style_of(chart->scene, begin->label) | STYLE_SOLID, words.bytes);
}

static void draw_run(const struct chart *chart, int row, size_t callback)
{
    const struct scene *scene = chart->scene;
    const struct event *begin = trace_callback_event(scene->trace, callback);
    const cell_style style = scene_style_of(scene, begin->label);
    const nanos end = world_end_time(scene->trace, callback, scene->step);
    const uint32_t drawn = time_axis_drawn(&chart->axis, row, begin->time);
    if (!time_axis_is_brief(&chart->axis, end - begin->time)) {
        const struct pen bar = time_axis_fill(&chart->axis, row, style, "█", begin->time, end);
        if (end - begin->time >= SHORTEST_BLOCK &&
            trace_callback(scene->trace, callback)->end <= scene->step)
            label_block(chart, callback, bar);
    } else if (drawn != U'█' && drawn != U'┃') {
        time_axis_fill(&chart->axis, row, style, "┃", begin->time, end);
    }
}

static void draw_wait(const struct chart *chart, int row, uint32_t placed, nanos until)
{
    const nanos ready = world_ready_time(chart->scene->trace, placed);
    if (!time_axis_is_brief(&chart->axis, until - ready))
        time_axis_fill(&chart->axis, row, ROLE_ERROR, "░", ready, until);
}

/* What Node does with a socket once the reply has left is no part of the request's time. */
static void draw_callbacks(const struct chart *chart, int row, uint32_t request)
{
    const struct scene *scene = chart->scene;
    const struct trace *trace = scene->trace;
    for (size_t i = chart->first_callback; i <= trace->steps.items[scene->step].callback; i++) {
        const struct callback *callback = trace_callback(trace, i);
        if (callback->request != request ||
            (callback->stretch && world_was_answered(trace, request, i)))
            continue;
        if (request)
            draw_wait(chart, row, callback->placed, trace_callback_event(trace, i)->time);
        draw_run(chart, row, i);
    }
}

static void draw_queued(const struct chart *chart, int row, uint32_t request)
{
    const struct scene *scene = chart->scene;
    struct listing queued;
    world_list(scene->trace, GROUP_MACROTASKS, scene->event_index, MOST_QUEUED, &queued);
    for (size_t i = 0; i < queued.count; i++) {
        if (trace_entry(scene->trace, scene->trace->events.items[queued.placed[i]].entry)
                ->request == request)
            draw_wait(chart, row, queued.placed[i], chart_now(scene));
    }
}

/* The status and the time of a reply, or else why there is none. */
static void draw_outcome(const struct trace *trace, const struct event *note, struct pen pen)
{
    const char *reply = trace_text(trace, note->text);
    SCOPED struct buf words = { 0 };
    if (note->rule == RULE_REPLY) {
        buf_printf(&words, "%.*s · ", (int)strspn(reply, "0123456789"), reply);
        say_time(&words, note->value);
    } else {
        buf_puts(&words, note->rule == RULE_REFUSED ? _("refused") : _("no reply"));
    }
    pen_right(&pen, note->rule == RULE_REPLY ? STYLE_BOLD : ROLE_ERROR, words.bytes);
}

static void draw_name(const struct chart *chart, int row, cell_style style, const char *name)
{
    struct pen pen = pen_in(chart->axis.grid, chart->area, row);
    SCOPED struct buf words = { 0 };
    text_add_abridged(&words, name, chart->axis.area.x - chart->area.x - 1);
    pen_text(&pen, style, buf_text(&words));
}

static bool has_happened(const struct scene *scene, uint32_t event_index)
{
    return event_index && event_index <= scene->event_index;
}

static void draw_lane(const struct chart *chart, int row, const struct request_log *request)
{
    const struct scene *scene = chart->scene;
    const struct event *events = scene->trace->events.items;
    const bool is_settled = has_happened(scene, request->settled);
    draw_name(chart, row, ROLE_IO | STYLE_BOLD, trace_text(scene->trace, request->name));
    if (request->arrived)
        time_axis_fill(&chart->axis, row, ROLE_FAINT, "─", events[request->arrived].time,
                       is_settled ? events[request->settled].time : chart_now(scene));
    if (!is_settled)
        draw_queued(chart, row, request->name);
    draw_callbacks(chart, row, request->name);
    if (is_settled)
        draw_outcome(scene->trace, &events[request->settled],
                     pen_in(chart->axis.grid, chart->area, row));
}

/* Whether a callback that works for no request has blocked, from one callback up to a step. */
static bool other_work_blocks(const struct trace *trace, size_t first, size_t step)
{
    for (size_t i = first; i <= trace->steps.items[step].callback; i++) {
        const nanos took = world_end_time(trace, i, step) - trace_callback_event(trace, i)->time;
        const bool is_script = trace_label(trace, trace_label_id(trace, i))->work == WORK_SCRIPT;
        if (!trace_callback(trace, i)->request && !is_script && took >= SHORTEST_BLOCK)
            return true;
    }
    return false;
}

int request_chart_lanes(const struct playback *playback, size_t step)
{
    const int lanes = (int)scenario_count_requests(&playback->scenario);
    return lanes + (lanes && other_work_blocks(&playback->trace, 1, step));
}

struct share request_chart_rows(const struct scene *scene)
{
    const int lanes = MIN(scene->layout->extents.requests, MOST_LANES);
    const int others = 1 + time_chart_bands(scene);
    return (struct share){ .least = others + MIN(lanes, FEWEST_LANES),
                           .want = others + lanes,
                           .weight = 8 };
}

void request_chart_draw(const struct scene *scene, struct grid *grid, struct rect area)
{
    const struct trace *trace = scene->trace;
    const struct request_log *requests = trace->requests.items;
    const size_t last_callback = trace->steps.items[scene->step].callback;
    const int name_cols = MIN(NAME_COLS, area.cols / 3);
    struct chart chart = { scene,
                           area,
                           { grid,
                             { area.x + name_cols, area.y, area.cols - name_cols - FIGURE_COLS,
                               area.rows },
                             .until = chart_now(scene) },
                           MAX(last_callback, MOST_CALLBACKS) - MOST_CALLBACKS + 1 };
    size_t count = 0;
    while (count < trace->requests.count &&
           has_happened(scene, requests[count].arrived ? requests[count].arrived
                                                       : requests[count].settled))
        count++;
    const int lane_rows = area.rows - time_chart_bands(scene);
    const size_t first = count - MIN(count, (size_t)MAX(lane_rows - 1, 0));
    if (first < count && requests[first].arrived)
        chart.axis.from =
            trace->events.items[requests[first].arrived].time / MILLISECOND * MILLISECOND;
    time_axis_draw(&chart.axis);
    SCOPED struct buf hidden = { 0 };
    if (first)
        say(&hidden, N_("{n} earlier"), .n = (int64_t)first);
    draw_name(&chart, 0, ROLE_FAINT, buf_text(&hidden));
    int row = 1;
    for (size_t i = first; i < count; i++)
        draw_lane(&chart, row++, &requests[i]);
    if (row < lane_rows && other_work_blocks(trace, chart.first_callback, scene->step)) {
        draw_name(&chart, row, ROLE_FAINT, _("other work"));
        draw_callbacks(&chart, row++, 0);
    }
    if (time_chart_bands(scene))
        time_chart_draw_bands(scene, area, chart.axis, row);
}
