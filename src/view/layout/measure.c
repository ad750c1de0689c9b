/*
 * Finds how much room a run needs, by going through its first steps before anything is drawn. If at
 * most three microtasks are ever queued at once, that pane asks for three rows.
 */
#include "view/layout/pane.h"
#include "view/panes/charts.h"

/* A callback that runs this long blocks, and a run that is this long can have a clock. */
#define SIGNIFICANT_TIME (3 * MILLISECOND)

enum {
    MOST_ITEMS = 100,
    WIDEST_NAME = 48,
    READABLE_CODE_COLS = 17,
    ASSUMED_ITEMS = 2,
    ASSUMED_NAME_COLS = 16,
};

static void raise_to(int *peak, size_t count)
{
    *peak = MAX(*peak, (int)MIN(count, MOST_ITEMS));
}

static void measure_step(const struct scene *scene, struct extents *extents)
{
    const struct event *origin = scene_origin(scene);
    for (enum pane pane = 0; pane < PANE_COUNT; pane++) {
        const struct pane_type *type = pane_types[pane];
        const size_t items = type->flags & PANE_MEASURED
                                 ? type->items(scene, pane) + pane_is_origin(scene, pane)
                                 : 0;
        raise_to(&extents->peaks[pane], items);
        extents->steps_with_variables += pane == PANE_VARIABLES && items;
    }
    struct task_queues queues;
    task_queues_at(scene->trace, scene->event_index, &queues);
    for (enum task_queue queue = 0; queue < TASK_QUEUE_COUNT; queue++)
        raise_to(&extents->queue_peaks[queue],
                 queues.each[queue].total + (queue == task_queue_of(scene->trace, origin)));
}

/* An anonymous function may be cut at both ends, as in "…log('immediate')". */
static int cols_to_read(const struct label *label, const struct buf *name)
{
    const int cols = text_cols(buf_text(name));
    const bool is_code = !label->name && !label->internal;
    return is_code ? CLAMP(cols - text_cols("() =>"), 1, READABLE_CODE_COLS) : cols;
}

static void measure_label(const struct trace *trace, uint32_t event_index, struct extents *extents)
{
    const struct event *event = &trace->events.items[event_index];
    const uint32_t id = event->label;
    SCOPED struct buf name = { 0 };
    name_briefly(trace, id, WIDEST_NAME, &name);
    const int spared = text_cols(buf_text(&name)) - cols_to_read(trace_label(trace, id), &name);
    if (!name_request(trace, event, &name))
        name_values(trace, id, event_index, &name);
    if (event->kind == EVENT_PLACE && lane_groups[event->lane] == GROUP_MACROTASKS)
        raise_to(&extents->task_cols, (size_t)(text_cols(buf_text(&name)) - spared));
    extents->name_cols = CLAMP(text_cols(buf_text(&name)), extents->name_cols, WIDEST_NAME);
    extents->roles |= 1U << theme_role_for(trace_label(trace, id)->work);
    extents->has_rewrites |= trace_label(trace, id)->rewrite != REWRITE_NONE;
}

/* Chains get letters only if one of them has more than a single `then`. */
static void measure_events(const struct trace *trace, uint32_t until, struct extents *extents)
{
    const struct event *measured = trace->events.items;
    int chains = 0;
    int links = 0;
    for (uint32_t event_index = 0; event_index <= until; event_index++) {
        const struct event *event = &trace->events.items[event_index];
        extents->sources = MAX(extents->sources, trace_frame(trace, event->frame)->source);
        if (event->kind == EVENT_PROMISE && event->chain) {
            chains = MAX(chains, event->chain);
            links++;
        }
        if ((event->kind == EVENT_PLACE || event->kind == EVENT_BEGIN) &&
            (event->label != measured->label || event->lane != measured->lane)) {
            measured = event;
            measure_label(trace, event_index, extents);
        }
    }
    extents->has_letters |= links > chains;
}

static void measure_prints(const struct playback *run, size_t step, struct extents *extents)
{
    SCOPED struct buf text = { 0 };
    for (size_t line = 0; line < MIN(run_line_count(run, step), MEASURED_LINES); line++) {
        buf_truncate(&text, 0);
        run_add_line(run, line, step, false, &text);
        extents->line_cols[line] = text_cols(buf_text(&text));
    }
}

/* True if a callback blocks, or if most of them begin at a time of their own. */
static bool is_timed(const struct trace *trace, size_t callbacks, size_t last_step)
{
    size_t apart = 0;
    nanos before = 0;
    for (size_t i = 1; i <= callbacks; i++) {
        const nanos begin = trace_callback_event(trace, i)->time;
        if (world_end_time(trace, i, last_step) - begin >= SIGNIFICANT_TIME)
            return true;
        apart += begin - before >= MILLISECOND;
        before = begin;
    }
    return before >= SIGNIFICANT_TIME && 2 * apart >= callbacks;
}

static void assume_the_rest(bool in_browser, struct extents *extents)
{
    static const enum task_queue usual[][2] = { { QUEUE_TIMERS, QUEUE_CHECK },
                                                { QUEUE_INPUT, QUEUE_TIMER_TASKS } };
    for (enum pane pane = 0; pane < PANE_COUNT; pane++) {
        if ((pane != PANE_PAGE || in_browser) && pane != PANE_VARIABLES)
            raise_to(&extents->peaks[pane], ASSUMED_ITEMS);
    }
    for (size_t i = 0; i < COUNT_OF(usual[0]); i++)
        raise_to(&extents->queue_peaks[usual[in_browser][i]], 1);
    extents->name_cols = MAX(extents->name_cols, ASSUMED_NAME_COLS);
    extents->task_cols = MAX(extents->task_cols, ASSUMED_NAME_COLS);
    extents->roles = ~0U;
}

/* Keeps room for what a click will queue, so that the panes do not move then. */
static void allow_for_clicks(struct extents *extents)
{
    raise_to(&extents->peaks[PANE_CONSOLE], ASSUMED_ITEMS);
    raise_to(&extents->peaks[PANE_MICROTASKS], 1);
    raise_to(&extents->task_cols, ASSUMED_NAME_COLS);
    raise_to(&extents->queue_peaks[QUEUE_INPUT], 1);
    raise_to(&extents->queue_peaks[QUEUE_RENDER], 1);
}

static void measure_thread(const struct scene *last, struct extents *extents)
{
    raise_to(&extents->peaks[PANE_CALLS], calls_pane.items(last, PANE_CALLS));
    raise_to(&extents->peaks[PANE_PROMISES], promises_pane.items(last, PANE_PROMISES));
    measure_events(last->trace, last->event_index, extents);
    extents->has_findings |= findings_up_to(&last->playback->findings, last->step) > 0;
}

struct extents measure_run(const struct playback *playback)
{
    const struct trace *trace = &playback->trace;
    const size_t steps = MIN(run_step_count(playback), MEASURED_STEPS);
    const struct view view = view_default();
    const struct scene end = scene_of_run(playback, steps - 1, &view, NULL);
    const struct scene last = scene_of_thread(&end, 0);
    const size_t main_callbacks = trace->steps.items[last.step].callback;
    struct extents extents = { .steps = steps,
                               .whole = run_ends_at(playback, steps - 1),
                               .callbacks = run_callbacks(playback, steps - 1),
                               .workers = (int)run_seen(playback, EVENT_SPAWN, steps - 1) };
    for (size_t step = 0; step < steps; step++) {
        const struct scene scene = scene_of_run(playback, step, &view, NULL);
        measure_step(&scene, &extents);
    }
    for (uint32_t id = 0; id < run_threads(playback); id++) {
        if (!scene_has_thread(&end, id))
            continue;
        const struct scene scene = scene_of_thread(&end, id);
        measure_thread(&scene, &extents);
    }
    measure_prints(playback, steps - 1, &extents);
    raise_to(&extents.peaks[PANE_TIMELINE],
             order_chart_series(trace, main_callbacks, extents.has_letters));
    extents.is_timed = is_timed(trace, main_callbacks, last.step);
    extents.requests = request_chart_lanes(playback, last.step);
    extents.needs_ring = extents.queue_peaks[QUEUE_RENDER] || extents.queue_peaks[QUEUE_IDLE];
    if (last.event->rule == RULE_AWAITS_INPUT || last.event->rule == RULE_AWAITS_TYPING)
        allow_for_clicks(&extents);
    if (!extents.whole)
        assume_the_rest(last.in_browser, &extents);
    return extents;
}

static void widen(int *own, int other, bool only_new)
{
    if (!only_new || !*own)
        *own = MAX(*own, other);
}

void measure_widen(struct extents *extents, const struct extents *other, bool only_new)
{
    /* A first worker moves the panes in any case. */
    only_new &= extents->workers || !other->workers;
    for (enum pane pane = 0; pane < PANE_COUNT; pane++) {
        if (!only_new || pane != PANE_VARIABLES)
            widen(&extents->peaks[pane], other->peaks[pane], only_new && pane != PANE_CALLS);
    }
    /* A queue that was not foreseen can borrow the rows of the others. */
    bool has_queues = false;
    for (enum task_queue queue = 0; queue < TASK_QUEUE_COUNT; queue++)
        has_queues |= extents->queue_peaks[queue] > 0;
    for (enum task_queue queue = 0; queue < TASK_QUEUE_COUNT && !(only_new && has_queues); queue++)
        widen(&extents->queue_peaks[queue], other->queue_peaks[queue], only_new);
    extents->requests = MAX(extents->requests, other->requests);
    extents->workers = MAX(extents->workers, other->workers);
    extents->roles |= other->roles;
    extents->needs_ring |= other->needs_ring;
    extents->has_letters |= other->has_letters;
    extents->has_rewrites |= other->has_rewrites;
    extents->sources = MAX(extents->sources, other->sources);
    widen(&extents->task_cols, other->task_cols, false);
    widen(&extents->name_cols, other->name_cols, only_new);
}
