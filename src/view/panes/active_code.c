#include "view/panes/active_code.h"

#include "view/panes/call_rows.h"

enum {
    STEPS_PER_WINDOW_KEPT = 32,
    MOST_LINKS_TINTED = 16,
    MOST_STEPS_TINTED = 32,
};

struct active_code active_code_of_label(const struct label *label)
{
    return (struct active_code){ { label->source, label->line }, label->start, label->end };
}

static struct active_code on_event(const struct trace *trace, const struct event *event)
{
    const struct frame *frame = trace_frame(trace, event->frame);
    const bool has_span = event->kind == EVENT_STATEMENT;
    return (struct active_code){ { frame->source, frame->line },
                                 has_span ? event->start : 0,
                                 has_span ? event->end : 0 };
}

/* Of a script, only the last statement is tinted: with all its links, if it is a chain. */
static struct active_code after_script(const struct trace *trace, size_t step)
{
    const uint32_t top = world_top_frame(trace, step);
    const struct frame *frame = trace_frame(trace, top);
    const struct event *last = &trace->events.items[trace->steps.items[step].statement];
    if (last->frame != top)
        return (struct active_code){ .position = { frame->source, frame->line } };
    struct active_code code = on_event(trace, last);
    for (int links = 0; last->rule == RULE_CHAINED && links < MOST_LINKS_TINTED; links++) {
        step = world_step_showing(trace, index_of_event(trace, last)) - 1;
        last = &trace->events.items[trace->steps.items[step].statement];
        if (last->kind == EVENT_STATEMENT &&
            trace_depth(trace, last->frame) == trace_depth(trace, top))
            code.start = MIN(code.start, last->start);
    }
    return code;
}

/* From the first to the last in the text of the statements that a callback has run itself. */
static struct active_code statements_run(const struct trace *trace, size_t step,
                                         const struct event *last)
{
    const size_t begin = trace_callback(trace, trace->steps.items[step].callback)->begin;
    struct active_code code = on_event(trace, last);
    for (size_t at = step; at > begin && step - at < MOST_STEPS_TINTED; at--) {
        const struct event *event = trace_step_event(trace, at);
        if (event->kind == EVENT_STATEMENT && trace_depth(trace, event->frame) == 1) {
            code.start = MIN(code.start, event->start);
            code.end = MAX(code.end, event->end);
        }
    }
    return code;
}

/*
 * All of a callback has run, or all up to the await that paused it. But one that goes round a loop,
 * or is resumed with an error, does not go straight on from its await.
 */
static struct active_code after_callback(const struct trace *trace, size_t step,
                                         const struct label *label, const struct event *last)
{
    struct active_code whole = active_code_of_label(label);
    const bool is_own = last->kind == EVENT_STATEMENT && trace_depth(trace, last->frame) == 1;
    const bool awaits = is_own && last->rule == RULE_AWAITS && whole.end;
    if (label->internal && last->kind == EVENT_STATEMENT)
        return on_event(trace, last);
    if ((is_own && label->work == WORK_AWAIT_THROW) ||
        (awaits && (last->end <= whole.start || last->end > whole.end)))
        return statements_run(trace, step, last);
    if (awaits)
        whole.end = last->end;
    return whole;
}

struct active_code active_code_at(const struct trace *trace, size_t step)
{
    const struct step *at = &trace->steps.items[step];
    const struct event *event = &trace->events.items[at->event];
    const struct event *last = &trace->events.items[at->statement];
    if (event->kind == EVENT_STATEMENT ||
        (event->kind == EVENT_FINISH && trace_frame(trace, event->frame)->line))
        return on_event(trace, event);
    if (!at->callback || trace_callback(trace, at->callback)->end < step)
        return (struct active_code){ 0 };
    const struct label *label = trace_label(trace, trace_label_id(trace, at->callback));
    if (label->work == WORK_SCRIPT && !at->statement)
        return (struct active_code){ 0 };
    if (event->kind == EVENT_END && label->work == WORK_SCRIPT)
        return after_script(trace, step);
    if (event->kind == EVENT_END)
        return after_callback(trace, step, label, last);
    return at->statement ? on_event(trace, last) : active_code_of_label(label);
}

static size_t rows_in_view(const struct scene *scene)
{
    return (size_t)MAX(scene->layout->source_size.rows - 1, 1);
}

/* The top row that leaves a margin above another, without scrolling past the file's end. */
static uint32_t top_above(const struct scene *scene, const struct code_rows *rows, size_t row,
                          size_t margin)
{
    const size_t last_top = rows->count - MIN(rows->count, rows_in_view(scene));
    return (uint32_t)MIN(row - MIN(row, margin), last_top);
}

/* It scrolls only when it must, and then leaves most of the room for the code that follows. */
static struct source_window follow(const struct scene *scene, struct source_window window,
                                   size_t step)
{
    const struct thread_step at = run_step(scene->run, step);
    const struct active_code active = active_code_at(&at.thread->trace, at.step);
    if (!active.position.line)
        return window;
    const struct code_rows *rows = scene_code_rows(scene, active.position.source);
    const size_t room = rows_in_view(scene);
    const size_t first =
        active.end ? code_row_at(rows, active.start) : code_row_of_line(rows, active.position.line);
    const size_t last = active.end ? code_row_at(rows, active.end - 1) : first;
    const size_t height = last - MIN(first, last) + 1;
    const size_t needed = height <= room ? height : 1;
    if (window.source != active.position.source)
        window = (struct source_window){ active.position.source, 0 };
    if (first >= window.top && first + needed <= window.top + room)
        return window;
    const size_t margin = (room - MIN(height, room)) / 3;
    window.top = top_above(scene, rows, first, margin);
    return window;
}

static struct source_window follow_steps(const struct scene *scene, struct source_window window,
                                         size_t first, size_t last)
{
    for (size_t step = first; step <= last; step++)
        window = follow(scene, window, step);
    return window;
}

static struct source_window window_at_step(const struct scene *scene)
{
    struct layout *layout = scene->layout;
    const struct source_window start = { 1, 0 };
    if (scene->run->trace.sources.count <= 1 &&
        (int)scene_code_rows(scene, 1)->count < layout->source_size.rows)
        return start;
    if (!layout->windows.count)
        vec_push(&layout->windows, start);
    const size_t kept = scene->run_step / STEPS_PER_WINDOW_KEPT;
    while (layout->windows.count <= kept) {
        const size_t end = layout->windows.count * STEPS_PER_WINDOW_KEPT;
        const struct source_window next =
            follow_steps(scene, *vec_last(&layout->windows), end - STEPS_PER_WINDOW_KEPT, end - 1);
        vec_push(&layout->windows, next);
    }
    return follow_steps(scene, layout->windows.items[kept], kept * STEPS_PER_WINDOW_KEPT,
                        scene->run_step);
}

/* Where a call waits, or else where it was written. */
static struct source_window window_on_call(const struct scene *scene, uint32_t call)
{
    const struct container *container = container_of(scene->trace, call);
    const struct event *awaited = state_waiting_at(scene->trace, call, scene->event_index);
    const uint32_t line =
        awaited ? trace_label(scene->trace, awaited->label)->line : container->line;
    const struct code_rows *rows = scene_code_rows(scene, container->source);
    const size_t row = code_row_of_line(rows, line);
    return (struct source_window){ container->source,
                                   top_above(scene, rows, row, awaited ? 2 : 0) };
}

struct source_window source_window_at(const struct scene *scene)
{
    const uint32_t call = call_selected(scene);
    if (call && call != state_resumed_by(scene->trace, scene->label))
        return window_on_call(scene, call);
    const struct source_window window = window_at_step(scene);
    const uint32_t chosen = scene->view->file;
    return chosen && chosen != window.source ? (struct source_window){ chosen, 0 } : window;
}
