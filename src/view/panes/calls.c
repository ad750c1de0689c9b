/* A bar for each async call, from its start until it settles, with its outcome beside it. */
#include "explain/narrator.h"
#include "view/layout/pane.h"
#include "view/panes/call_rows.h"

enum {
    DEEPEST_INDENT = 6,
    SHORTEST_NAME = 14,
    MARK_COLS = 2,
    MOST_WRITES = 2,
};

/* If no time passes, the bars are measured in callbacks. */
struct chart {
    const struct scene *scene;
    bool is_timed;
    int64_t from;
    int64_t span;
    int left;
    int cols;
};

static size_t count_rows(const struct scene *scene, enum pane pane UNUSED)
{
    SCOPED struct call_rows rows = call_rows_at(scene);
    return rows.count;
}

/* The row of the current callback. After the run, that of the first unfinished call. */
static size_t follow(const struct scene *scene)
{
    SCOPED struct call_rows rows = call_rows_at(scene);
    const uint32_t resumed = state_resumed_by(scene->trace, scene->label);
    size_t found = 0;
    for (size_t i = rows.count; i-- > 0;) {
        const uint32_t call = rows.items[i].call;
        if (resumed ? call == resumed
                    : !found && state_is_open(scene->trace, call, scene->event_index))
            found = i;
    }
    return found;
}

static size_t top(const struct scene *scene, int rows)
{
    return first_in_view(count_rows(scene, PANE_CALLS), follow(scene), rows);
}

static uint32_t scope_of(const struct scene *scene, enum pane pane UNUSED, size_t item)
{
    SCOPED struct call_rows rows = call_rows_at(scene);
    const uint32_t call = rows.items[item].call;
    const struct event *awaited = state_last_await(scene->trace, call, scene->event_index);
    return awaited ? trace_label(scene->trace, awaited->label)->scope : call;
}

static int64_t measure(const struct chart *chart, uint32_t event_index)
{
    const struct trace *trace = chart->scene->trace;
    return chart->is_timed ? trace->events.items[event_index].time
                           : trace->steps.items[world_step_showing(trace, event_index)].callback;
}

static struct chart chart_for(const struct scene *scene, const struct call_rows *rows,
                              struct rect area)
{
    const struct trace *trace = scene->trace;
    struct chart chart = { .scene = scene };
    SCOPED struct buf name = { 0 };
    uint32_t first = scene->event_index;
    int name_cols = SHORTEST_NAME;
    vec_each (const struct call_row, row, rows) {
        first = MIN(first, trace_container(trace, row->call)->started);
        buf_truncate(&name, 0);
        name_call(trace, row->call, FULL_NAME_COLS, &name);
        name_cols = MAX(name_cols, text_cols(buf_text(&name)) + MIN(row->depth, DEEPEST_INDENT));
    }
    chart.is_timed = scene->event->time - trace->events.items[first].time >= NOTICEABLE_TIME;
    chart.from = measure(&chart, first);
    chart.span = MAX(measure(&chart, scene->event_index) - chart.from, 1);
    chart.left = area.x + MARK_COLS + MIN(name_cols, area.cols * 3 / 10) + 1;
    chart.cols = area.x + area.cols - area.cols * 3 / 10 - chart.left;
    return chart;
}

static int column_at(const struct chart *chart, uint32_t event_index)
{
    const double part = (double)(measure(chart, event_index) - chart->from) / (double)chart->span;
    return chart->left + (int)(CLAMP(part, 0, 1) * (chart->cols - 1) + 0.5);
}

static void draw_span(const struct chart *chart, uint32_t call, cell_style style, struct pen pen)
{
    const struct scene *scene = chart->scene;
    const struct event *settled = state_settling(scene->trace, call, scene->event_index);
    const int start = column_at(chart, trace_container(scene->trace, call)->started);
    const int end =
        column_at(chart, settled ? index_of_event(scene->trace, settled) : scene->event_index);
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

static void draw_inlined(const struct chart *chart, uint32_t call, struct pen pen)
{
    const struct trace *trace = chart->scene->trace;
    SCOPED struct buf name = { 0 };
    vec_each (const uint32_t, event_index, &trace_container(trace, call)->needs) {
        const uint32_t inner = (uint32_t)trace->events.items[*event_index].value;
        if (*event_index > chart->scene->event_index || !inner ||
            !call_is_inlined(chart->scene, inner))
            continue;
        const struct event *settled = state_settling(trace, inner, chart->scene->event_index);
        const int start = column_at(chart, *event_index) + 1;
        const int end =
            column_at(chart, settled ? index_of_event(trace, settled) : chart->scene->event_index);
        buf_truncate(&name, 0);
        name_call(trace, inner, FULL_NAME_COLS, &name);
        pen.x = start;
        pen_fill(&pen, ROLE_TIMER, "┄", end);
        pen.x = start + (end - start - text_cols(buf_text(&name))) / 2;
        if (pen.x >= start)
            pen_text(&pen, ROLE_TIMER, buf_text(&name));
    }
}

/* What a call has written, since it last resumed, to variables that are not its own. */
static void add_writes(const struct scene *scene, uint32_t call, const struct event *settled,
                       struct buf *out)
{
    const struct trace *trace = scene->trace;
    const size_t callback = world_running(trace, index_of_event(trace, settled));
    const uint32_t begin =
        callback ? index_of_event(trace, trace_callback_event(trace, callback)) : 0;
    const size_t end = world_seen(trace, EVENT_VARIABLE, index_of_event(trace, settled));
    const uint32_t since = MAX(begin, trace_container(trace, call)->started);
    size_t told = 0;
    for (size_t i = world_seen(trace, EVENT_VARIABLE, since); i < end && told < MOST_WRITES; i++) {
        const struct event *write = trace_nth(trace, EVENT_VARIABLE, i);
        const uint32_t owner =
            trace_call_of(trace, trace_slot(trace, write->number)->slot.container);
        if (!state_is_write(trace, write) || owner == call ||
            trace_call_of(trace, trace_frame(trace, write->frame)->scope) != call)
            continue;
        say(out, told++ ? N_(", {what}") : N_("wrote {what}"),
            .what = trace_text(trace, (uint32_t)write->value));
    }
}

static void draw_outcome(const struct scene *scene, uint32_t call, struct pen pen)
{
    const struct trace *trace = scene->trace;
    const struct event *settled = state_settling(scene->trace, call, scene->event_index);
    const struct event *awaited = state_waiting_at(trace, call, scene->event_index);
    const bool is_over = scene->event->kind == EVENT_FINISH;
    cell_style style = is_over && !settled ? ROLE_ERROR : ROLE_FAINT;
    SCOPED struct buf text = { 0 };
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
}

static void draw_row(const struct chart *chart, const struct call_row *row, struct pen pen)
{
    const struct scene *scene = chart->scene;
    const bool is_current = row->call == state_resumed_by(scene->trace, scene->label);
    const cell_style style = ROLE_MICROTASK | (is_current ? STYLE_BOLD : 0);
    SCOPED struct buf name = { 0 };
    pen_text(&pen, style, is_current ? "▌ " : "  ");
    pen.x += MIN(row->depth, DEEPEST_INDENT);
    name_call(scene->trace, row->call, chart->left - 1 - pen.x, &name);
    struct pen clipped = pen;
    clipped.right = chart->left - 1;
    pen_text(&clipped, is_current ? style : ROLE_PLAIN, buf_text(&name));
    draw_span(chart, row->call, style, pen);
    draw_inlined(chart, row->call, pen);
    pen.x = chart->left + chart->cols + 1;
    draw_outcome(scene, row->call, pen);
}

static void word_heading(const struct scene *scene, struct heading *heading)
{
    SCOPED struct call_rows rows = call_rows_at(scene);
    const struct chart chart = chart_for(scene, &rows, pane_area(scene, heading->pane));
    SCOPED struct buf from = { 0 };
    say_time(&from, chart.from);
    if (!state_is_followed(scene->trace, scene->event_index))
        buf_puts(&heading->remark, _("no longer followed"));
    else if (!rows.count)
        buf_puts(&heading->remark, _("no async call yet"));
    else
        say(&heading->remark,
            chart.is_timed ? N_("from {what} to {time}") : N_("in order, not to scale"),
            .what = from.bytes, .time = scene->event->time);
}

static size_t draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first)
{
    SCOPED struct call_rows rows = call_rows_at(scene);
    const struct chart chart = chart_for(scene, &rows, area);
    const size_t end = MIN(rows.count, first + (size_t)area.rows);
    for (size_t i = first; i < end; i++) {
        const struct pen pen = pen_in(grid, area, (int)(i - first));
        pane_mark_item(grid, pane, i, (struct rect){ pen.x, pen.y, chart.left - 1 - pen.x, 1 });
        draw_row(&chart, &rows.items[i], pen);
    }
    return rows.count - (end - MIN(first, end));
}

const struct pane_type calls_pane = {
    .title = N_("Calls"),
    .flags = PANE_SELECTS,
    .least_rows = 3,
    .most_rows = 24,
    .weight = 12,
    .items = count_rows,
    .top = top,
    .current = follow,
    .scope = scope_of,
    .heading = word_heading,
    .draw = draw,
};
