#include "view/survey.h"

#include "base/text.h"
#include "explain/names.h"
#include "view/panes.h"

enum {
    MOST_ITEMS = 100,
    WIDEST_NAME = 32,
    WIDEST_PRINT = 60,
    LINES_MEASURED = 100,
    ASSUMED_ITEMS = 2,
};

static void raise_to(int *peak, size_t count)
{
    *peak = MAX(*peak, (int)MIN(count, MOST_ITEMS));
}

static void look_at(const struct scene *scene, struct survey *survey)
{
    for (enum pane pane = 0; pane < PANE_COUNT; pane++) {
        if (pane_type_of(pane)->flags & PANE_SURVEYED)
            raise_to(&survey->peaks[pane], pane_type_of(pane)->items(scene, pane));
    }
    struct bays bays;
    bays_at(scene->trace, scene->moment, &bays);
    for (enum bay bay = 0; bay < BAY_COUNT; bay++)
        raise_to(&survey->bay_peaks[bay], bays.each[bay].total);
}

static void measure_names(const struct trace *trace, uint32_t until, struct survey *survey)
{
    struct buf name = { 0 };
    uint32_t measured = 0;
    for (uint32_t moment = 0; moment <= until; moment++) {
        const struct event *event = &trace->events.items[moment];
        survey->promises += event->kind == EVENT_PROMISE && event->value == PROMISE_PENDING;
        survey->sources = MAX(survey->sources, trace_frame(trace, event->frame)->source);
        if (event->kind != EVENT_PLACE && event->kind != EVENT_BEGIN)
            continue;
        survey->roles |= 1U << style_for_label(trace, event->label);
        if (event->label == measured)
            continue;
        measured = event->label;
        buf_truncate(&name, 0);
        name_briefly(trace, event->label, WIDEST_NAME, &name);
        name_values(trace, event->label, moment, &name);
        survey->name_cols = CLAMP(text_cols(buf_text(&name)), survey->name_cols, WIDEST_NAME);
    }
    buf_free(&name);
}

static void measure_prints(const struct trace *trace, uint32_t until, struct survey *survey)
{
    struct buf text = { 0 };
    for (size_t line = 0; line < MIN(world_line_count(trace, until), LINES_MEASURED); line++) {
        buf_truncate(&text, 0);
        world_line_head(trace, line, until, &text);
        survey->print_cols = CLAMP(text_cols(buf_text(&text)), survey->print_cols, WIDEST_PRINT);
    }
    buf_free(&text);
}

static void assume_the_rest(bool in_browser, struct survey *survey)
{
    static const enum bay usual[][3] = { { BAY_TIMERS, BAY_POLL, BAY_CHECK },
                                         { BAY_INPUT, BAY_TIMER_TASKS, BAY_OTHER_TASKS } };
    for (enum pane pane = 0; pane < PANE_COUNT; pane++) {
        if ((pane != PANE_PAGE || in_browser) && pane != PANE_VARIABLES)
            raise_to(&survey->peaks[pane], ASSUMED_ITEMS);
    }
    for (size_t i = 0; i < COUNT_OF(usual[0]); i++)
        raise_to(&survey->bay_peaks[usual[in_browser][i]], 1);
    survey->name_cols = MAX(survey->name_cols, WIDEST_NAME / 2);
    survey->roles = ~0U;
}

/* So that the panes stay where they are when the user clicks. */
static void allow_for_clicks(struct survey *survey)
{
    raise_to(&survey->peaks[PANE_CONSOLE], ASSUMED_ITEMS);
    raise_to(&survey->peaks[PANE_MICROTASKS], 1);
    raise_to(&survey->bay_peaks[BAY_INPUT], 1);
    raise_to(&survey->bay_peaks[BAY_RENDER], 1);
}

struct survey survey_of(const struct playback *playback)
{
    const struct trace *trace = &playback->trace;
    const size_t steps = MIN(trace->steps.count, SURVEYED_STEPS);
    const struct step *last = &trace->steps.items[steps - 1];
    const struct view view = view_default();
    struct survey survey = { .whole = trace->finished && steps == trace->steps.count,
                             .callbacks = last->callback };
    for (size_t step = 0; step < steps; step++) {
        const struct scene scene = scene_at(playback, step, &view, NULL);
        look_at(&scene, &survey);
        if (step + 1 == steps)
            survey.calls = (int)calls_pane.items(&scene, PANE_CALLS);
    }
    measure_names(trace, last->event, &survey);
    measure_prints(trace, last->event, &survey);
    if (trace_step_event(trace, steps - 1)->rule == RULE_AWAITS_INPUT)
        allow_for_clicks(&survey);
    if (!survey.whole)
        assume_the_rest(playback->scenario.host == HOST_BROWSER, &survey);
    return survey;
}

int survey_entry_cols(const struct survey *survey)
{
    return survey->name_cols + ENTRY_MARK_COLS + ENTRY_TAG_COLS;
}

static void widen(int *own, int other, bool only_new)
{
    if (!only_new || !*own)
        *own = MAX(*own, other);
}

void survey_widen(struct survey *survey, const struct survey *other, bool only_new)
{
    for (enum pane pane = 0; pane < PANE_COUNT; pane++) {
        if (!only_new || pane != PANE_VARIABLES)
            widen(&survey->peaks[pane], other->peaks[pane], only_new);
    }
    widen(&survey->calls, other->calls, false);
    /* A bay that was not foreseen can borrow the rows of the others. */
    bool has_bays = false;
    for (enum bay bay = 0; bay < BAY_COUNT; bay++)
        has_bays |= survey->bay_peaks[bay] > 0;
    for (enum bay bay = 0; bay < BAY_COUNT && !(only_new && has_bays); bay++)
        widen(&survey->bay_peaks[bay], other->bay_peaks[bay], only_new);
    survey->roles |= other->roles;
    if (only_new)
        return;
    widen(&survey->name_cols, other->name_cols, false);
    widen(&survey->print_cols, other->print_cols, false);
    widen(&survey->promises, other->promises, false);
}
