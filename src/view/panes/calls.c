/* A lane for each async call, from its start until it settles, and beside it how it came out. */
#include "base/text.h"
#include "explain/names.h"
#include "explain/teller.h"
#include "explain/words.h"
#include "view/layout/pane.h"
#include "view/panes/call_lanes.h"

enum {
    DEEPEST_INDENT = 6,
    SHORTEST_NAME = 14,
    MARK_COLS = 2,
    MOST_WRITES = 2,
};

/* Where no time passes, the lanes are measured in callbacks. */
struct chart {
    const struct scene *scene;
    bool is_timed;
    int64_t from;
    int64_t span;
    int left;
    int cols;
};

static size_t count_lanes(const struct scene *scene, enum pane pane)
{
    (void)pane;
    struct call_lanes lanes = call_lanes_at(scene);
    free(lanes.items);
    return lanes.count;
}

/* The lane of the callback at hand; after the run, of the first call that is left. */
static size_t follow(const struct scene *scene)
{
    struct call_lanes lanes = call_lanes_at(scene);
    const uint32_t resumed = state_resumed_by(scene->trace, scene->label);
    size_t found = 0;
    for (size_t i = lanes.count; i-- > 0;) {
        const uint32_t call = lanes.items[i].call;
        if (resumed ? call == resumed : !found && state_is_open(scene->trace, call, scene->moment))
            found = i;
    }
    free(lanes.items);
    return found;
}

static size_t top(const struct scene *scene, int rows)
{
    return first_in_view(count_lanes(scene, PANE_CALLS), follow(scene), rows);
}

static uint32_t scope_of(const struct scene *scene, enum pane pane, size_t item)
{
    (void)pane;
    struct call_lanes lanes = call_lanes_at(scene);
    const uint32_t call = lanes.items[item].call;
    const struct event *awaited = state_last_await(scene->trace, call, scene->moment);
    free(lanes.items);
    return awaited ? trace_label(scene->trace, awaited->label)->scope : call;
}

static int64_t measure(const struct chart *chart, uint32_t moment)
{
    const struct trace *trace = chart->scene->trace;
    return chart->is_timed ? trace->events.items[moment].time
                           : trace->steps.items[world_step_showing(trace, moment)].callback;
}

static struct chart chart_for(const struct scene *scene, const struct call_lanes *lanes,
                              struct rect area)
{
    const struct trace *trace = scene->trace;
    struct chart chart = { .scene = scene };
    struct buf name = { 0 };
    uint32_t first = scene->moment;
    int name_cols = SHORTEST_NAME;
    vec_each (const struct call_lane, lane, lanes) {
        first = MIN(first, trace_container(trace, lane->call)->started);
        buf_truncate(&name, 0);
        name_call(trace, lane->call, FULL_NAME_COLS, &name);
        name_cols = MAX(name_cols, text_cols(buf_text(&name)) + MIN(lane->depth, DEEPEST_INDENT));
    }
    buf_free(&name);
    chart.is_timed = scene->event->time - trace->events.items[first].time >= NOTICEABLE_TIME;
    chart.from = measure(&chart, first);
    chart.span = MAX(measure(&chart, scene->moment) - chart.from, 1);
    chart.left = area.x + MARK_COLS + MIN(name_cols, area.cols * 3 / 10) + 1;
    chart.cols = area.x + area.cols - area.cols * 3 / 10 - chart.left;
    return chart;
}

static int column_at(const struct chart *chart, uint32_t moment)
{
    const double part = (double)(measure(chart, moment) - chart->from) / (double)chart->span;
    return chart->left + (int)(CLAMP(part, 0, 1) * (chart->cols - 1) + 0.5);
}

static void draw_span(const struct chart *chart, uint32_t call, cell_style style, struct pen pen)
{
    const struct scene *scene = chart->scene;
    const struct event *settled = state_settling(scene->trace, call, scene->moment);
    const int start = column_at(chart, trace_container(scene->trace, call)->started);
    const int end = column_at(chart, settled ? moment_of(scene->trace, settled) : scene->moment);
    const bool has_failed = settled && settled->value == PROMISE_REJECTED;
    pen.x = start;
    pen_text(&pen, style, "├");
    pen_fill(&pen, style, "─", end);
    pen.x = end;
    pen_text(&pen, has_failed ? ROLE_ERROR | STYLE_BOLD : style,
             has_failed    ? "✗"
             : !settled    ? "▶"
             : end > start ? "┤"
                           : "│");
}

static void draw_inlays(const struct chart *chart, uint32_t call, struct pen pen)
{
    const struct trace *trace = chart->scene->trace;
    struct buf name = { 0 };
    vec_each (const uint32_t, moment, &trace_container(trace, call)->needs) {
        const uint32_t inner = (uint32_t)trace->events.items[*moment].value;
        if (*moment > chart->scene->moment || !inner || !call_is_inlaid(chart->scene, inner))
            continue;
        const struct event *settled = state_settling(trace, inner, chart->scene->moment);
        const int start = column_at(chart, *moment) + 1;
        const int end =
            column_at(chart, settled ? moment_of(trace, settled) : chart->scene->moment);
        buf_truncate(&name, 0);
        name_call(trace, inner, FULL_NAME_COLS, &name);
        pen.x = start;
        pen_fill(&pen, ROLE_TIMER, "┄", end);
        pen.x = start + (end - start - text_cols(buf_text(&name))) / 2;
        if (pen.x >= start)
            pen_text(&pen, ROLE_TIMER, buf_text(&name));
    }
    buf_free(&name);
}

/* What a call has written, since it last resumed, to variables that are not its own. */
static void add_writes(const struct scene *scene, uint32_t call, const struct event *settled,
                       struct buf *out)
{
    const struct trace *trace = scene->trace;
    const size_t callback = world_running(trace, moment_of(trace, settled));
    const uint32_t begin = callback ? moment_of(trace, trace_callback_event(trace, callback)) : 0;
    const size_t end = world_seen(trace, EVENT_VARIABLE, moment_of(trace, settled));
    const uint32_t since = MAX(begin, trace_container(trace, call)->started);
    size_t told = 0;
    for (size_t i = world_seen(trace, EVENT_VARIABLE, since); i < end && told < MOST_WRITES; i++) {
        const struct event *write = &trace->events.items[trace->by_kind[EVENT_VARIABLE].items[i]];
        const uint32_t owner =
            trace_call_of(trace, trace_slot(trace, write->number)->slot.container);
        if (!state_is_write(trace, write) || owner == call ||
            trace_call_of(trace, trace_frame(trace, write->frame)->scope) != call)
            continue;
        say(out, told++ ? N_(", {what}") : N_("wrote {what}"),
            (struct blanks){ .what = trace_text(trace, (uint32_t)write->value) });
    }
}

static void draw_outcome(const struct scene *scene, uint32_t call, struct pen pen)
{
    const struct trace *trace = scene->trace;
    const struct event *settled = state_settling(scene->trace, call, scene->moment);
    const struct event *awaited = state_waiting_at(trace, call, scene->moment);
    const bool is_over = scene->event->kind == EVENT_FINISH;
    cell_style style = is_over && !settled ? ROLE_ERROR : ROLE_FAINT;
    struct buf text = { 0 };
    if (settled && settled->value == PROMISE_REJECTED) {
        style = ROLE_ERROR;
        buf_puts(&text, trace_text(trace, settled->text));
    } else if (settled) {
        if (settled->text && !str_equal(trace_text(trace, settled->text), "undefined"))
            pen_printf(&pen, ROLE_PLAIN, "→ %s ", trace_text(trace, settled->text));
        add_writes(scene, call, settled, &text);
    } else if (awaited) {
        const struct label *rest = trace_label(trace, awaited->label);
        buf_puts(&text, is_over ? _("stuck at ") : _("waits at "));
        name_position(trace, rest->source, rest->line, &text);
    }
    pen_text(&pen, style, buf_text(&text));
    buf_free(&text);
}

static void draw_lane(const struct chart *chart, const struct call_lane *lane, struct pen pen)
{
    const struct scene *scene = chart->scene;
    const bool is_current = lane->call == state_resumed_by(scene->trace, scene->label);
    const cell_style style = ROLE_MICROTASK | (is_current ? STYLE_BOLD : 0);
    struct buf name = { 0 };
    pen_text(&pen, style, is_current ? "▌ " : "  ");
    pen.x += MIN(lane->depth, DEEPEST_INDENT);
    name_call(scene->trace, lane->call, chart->left - 1 - pen.x, &name);
    struct pen clipped = pen;
    clipped.right = chart->left - 1;
    pen_text(&clipped, is_current ? style : ROLE_PLAIN, buf_text(&name));
    draw_span(chart, lane->call, style, pen);
    draw_inlays(chart, lane->call, pen);
    pen.x = chart->left + chart->cols + 1;
    draw_outcome(scene, lane->call, pen);
    buf_free(&name);
}

static void word_heading(const struct scene *scene, struct heading *heading)
{
    struct call_lanes lanes = call_lanes_at(scene);
    const struct chart chart = chart_for(scene, &lanes, pane_area(scene, heading->pane));
    struct buf from = { 0 };
    say_time(&from, chart.from);
    if (!state_is_followed(scene->trace, scene->moment))
        buf_puts(&heading->remark, _("no longer followed"));
    else if (!lanes.count)
        buf_puts(&heading->remark, _("no async call yet"));
    else
        say(&heading->remark,
            chart.is_timed ? N_("from {what} to {time}") : N_("in order, not to scale"),
            (struct blanks){ .what = from.bytes, .time = scene->event->time });
    buf_free(&from);
    vec_free(&lanes);
}

static size_t draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first)
{
    struct call_lanes lanes = call_lanes_at(scene);
    const struct chart chart = chart_for(scene, &lanes, area);
    const size_t end = MIN(lanes.count, first + (size_t)area.rows);
    for (size_t i = first; i < end; i++) {
        const struct pen pen = pen_in(grid, area, (int)(i - first));
        pane_mark_item(grid, pane, i, (struct rect){ pen.x, pen.y, chart.left - 1 - pen.x, 1 });
        draw_lane(&chart, &lanes.items[i], pen);
    }
    free(lanes.items);
    return lanes.count - (end - MIN(first, end));
}

const struct pane_type calls_pane = {
    .title = N_("Calls"),
    .flags = PANE_SELECTS,
    .least_rows = 3,
    .most_rows = 24,
    .weight = 12,
    .items = count_lanes,
    .top = top,
    .current = follow,
    .scope = scope_of,
    .heading = word_heading,
    .draw = draw,
};
