/*
 * What each thread is doing, in a row: over its machine, or in the list above the panes. The row of
 * the thread that takes the step is lit.
 *
 *     ▶ main thread  runs tick()
 *       worker 1     busy in fib() for 40 ms · 2 messages wait
 */
#include "view/layout/pane.h"
#include "view/screens/parts.h"

enum {
    MARK_COLS = 2,
    NAME_COLS = 13,
    CALLBACK_COLS = 24,
    ROOMY_COLS = 60, /* a shorter row does not name the callback */
    QUOTE_BYTES = 200,
};

/* The trace has no event for that wait, but its statement is the last that the thread has begun. */
static bool is_blocked(const struct scene *thread)
{
    const uint32_t statement = thread->trace->steps.items[thread->step].statement;
    SCOPED struct buf code = { 0 };
    if (statement && (thread->aside || thread->event->kind == EVENT_LOOP))
        playback_quote(thread->playback, &thread->trace->events.items[statement], QUOTE_BYTES,
                       &code);
    return strstr(buf_text(&code), "Atomics.wait(");
}

static void say_work(const struct scene *thread, bool is_brief, struct buf *out)
{
    const struct trace *trace = thread->trace;
    const struct frame *frame = trace_source_frame(trace, world_top_frame(trace, thread->step));
    const nanos took = thread->time - trace_callback_event(trace, thread->callback)->time;
    SCOPED struct buf name = { 0 };
    /* The time is the whole callback's, so the arguments of one call would mislead. */
    if (frame->parent && frame->name) {
        text_add_shortened(&name, trace_text(trace, frame->name), CALLBACK_COLS);
        buf_puts(&name, "()");
    } else {
        name_briefly(trace, thread->label, CALLBACK_COLS, &name);
    }
    const char *words = !is_brief ? N_("runs {who}") : thread->aside ? N_("busy") : N_("running");
    if (is_blocked(thread))
        words = N_("blocked in Atomics.wait");
    else if (took >= LONG_CALLBACK)
        words = is_brief ? N_("busy for {time}") : N_("busy in {who} for {time}");
    say(out, words, .who = buf_text(&name), .time = took);
}

/* A worker that is alive as the program exits has no FINISH of its own. A page stays open. */
static bool has_ended(const struct scene *thread)
{
    if (thread->trace->thread && thread->event->kind == EVENT_FINISH)
        return true;
    if (thread->in_browser || !run_ends_at(thread->run, thread->run_step))
        return false;
    const enum rule ending = trace_finish(&thread->run->trace)->rule;
    return !rule_stops_run(ending) && ending != RULE_AWAITS_REQUEST && ending != RULE_AWAITS_TYPING;
}

static const char *words_for_no_work(const struct event *event)
{
    if (event->kind == EVENT_START)
        return _("starting");
    return event->kind == EVENT_FINISH && rule_stops_run(event->rule) ? _("stopped") : _("free");
}

/* Of a very long queue, only the front is counted. */
static void add_messages(const struct scene *thread, struct pen *pen)
{
    const struct trace *trace = thread->trace;
    struct listing queued;
    int64_t count = 0;
    SCOPED struct buf words = { 0 };
    world_list(trace, GROUP_MACROTASKS, thread->event_index, LISTING_ROOM, &queued);
    for (size_t i = 0; i < queued.count; i++)
        count += trace_entry(trace, trace->events.items[queued.placed[i]].entry)->message != 0;
    if (!count)
        return;
    say(&words,
        count == 1                    ? N_("1 message waits")
        : queued.total > queued.count ? N_("{n}+ messages wait")
                                      : N_("{n} messages wait"),
        .n = count);
    if (text_cols(words.bytes) + MARK_COLS <= pen_room(pen))
        pen_printf(pen, ROLE_PLAIN, "  %s", words.bytes);
}

static void draw_state(const struct scene *thread, bool is_brief, struct pen *pen)
{
    SCOPED struct buf words = { 0 };
    if (has_ended(thread)) {
        pen_text(pen, ROLE_FAINT, _("ended"));
        return;
    }
    if (thread->on_stack) {
        say_work(thread, is_brief, &words);
        pen_text(pen, scene_style_of(thread, thread->label) | STYLE_BOLD, words.bytes);
    } else {
        pen_text(pen, ROLE_FAINT, words_for_no_work(thread->event));
    }
    add_messages(thread, pen);
}

void thread_row_draw(const struct scene *scene, uint32_t id, struct grid *grid, struct rect row)
{
    const bool takes_step = id == scene->trace->thread;
    struct pen pen = pen_in(grid, row, 0);
    SCOPED struct buf name = { 0 };
    thread_name(id, &name);
    pen_printf(&pen, takes_step ? STYLE_BOLD : ROLE_PLAIN, "%s %s", takes_step ? "▶" : " ",
               name.bytes);
    const struct rect words = { row.x + MARK_COLS, row.y, NAME_COLS, 1 };
    pen.x = words.x + words.cols;
    if (scene_has_thread(scene, id)) {
        const struct scene thread = scene_of_thread(scene, id);
        draw_state(&thread, row.cols < ROOMY_COLS, &pen);
    } else {
        const bool is_made = id <= run_seen(scene->run, EVENT_SPAWN, scene->run_step);
        pen_text(&pen, ROLE_FAINT, is_made ? _("starting") : _("not started"));
    }
    if (takes_step)
        grid_restyle(grid, row, STYLE_SELECTED | STYLE_BOLD);
    grid_add_region(grid, (struct hit_region){ .kind = REGION_THREAD, .id = id, .words = words });
}

/* Where the workers do not all fit, they are shown a page at a time, so that their rows stay still.
 */
void thread_rows_draw(const struct scene *scene, struct grid *grid)
{
    const struct layout_params *params = &scene->layout->params;
    struct rect area = rect_inset(params->thread_rows, 1);
    if (!area.rows)
        return;
    if (!params->has_two_machines)
        thread_row_draw(scene, 0, grid, rect_take_rows(&area, 1));
    const uint32_t room = (uint32_t)area.rows;
    const uint32_t first = (scene_worker(scene) - 1) / room * room;
    const uint32_t end = MIN(first + room, (uint32_t)params->workers);
    struct pen corner = pen_in(grid, area, area.rows - 1);
    draw_hidden_counts(&corner, first, (uint32_t)params->workers - end);
    area.cols = corner.right - area.x;
    for (uint32_t id = first + 1; id <= end; id++)
        thread_row_draw(scene, id, grid, rect_take_rows(&area, 1));
}
