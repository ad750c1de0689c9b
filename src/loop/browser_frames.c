/* Rendering opportunities, and the steps of the rendering task. */
#include "loop/browser_steps.h"

/* Chromium lets a frame go first once the page has not drawn for this long. */
#define FRAME_STARVATION (100 * MILLISECOND)

void browser_want_frame(struct browser_loop *browser, bool observed)
{
    struct loop *loop = &browser->loop;
    struct task *frame = &browser->frame.task;
    browser->frame_wanted = true;
    if (observed && !browser->frame_observed)
        frame->origin = loop->position;
    browser->frame_observed |= observed;
    frame->quiet = !browser->frame_observed;
    loop->bounds |= observed ? BOUND_FRAMES : 0;
    if (frame->lane != LANE_NONE || browser->hidden)
        return;
    const nanos periods = (loop->now - browser->frame_origin) / browser->frame_period + 1;
    frame->entry = 0;
    frame->since = loop->now;
    loop_delay(loop, frame, LANE_WAIT_IO, browser->frame_origin + periods * browser->frame_period);
    if (browser->handling_input)
        browser_hasten_frame(browser, RULE_RENDER_AFTER_INPUT);
}

/* One requested before this frame's callbacks have begun is still in time for it. */
void browser_request_frame(struct browser_loop *browser, struct browser_task *callback)
{
    const enum phase phase = browser->loop.phase;
    const bool in_time = phase == PHASE_RESIZE || phase == PHASE_SCROLL || phase == PHASE_MEDIA ||
                         phase == PHASE_ANIMATE;
    loop_queue(&browser->loop, &callback->task, in_time ? LANE_WAIT_THIS_FRAME : LANE_WAIT_FRAME);
    if (!in_time)
        browser_want_frame(browser, true);
}

nanos browser_rival_of_next_frame(const struct browser_loop *browser)
{
    if (browser_has_ready_task(browser))
        return browser->loop.now;
    const struct task *next = loop_first_arrival(&browser->loop);
    const bool is_rival = next && next != &browser->frame.task &&
                          next->arrival.key <= browser->frame_time + browser->frame_period;
    return is_rival ? next->arrival.key : NEVER;
}

bool browser_frames_are_steady(const struct browser_loop *browser)
{
    return browser->last_frame != NEVER &&
           browser->frame.task.since - browser->last_frame < 2 * browser->frame_period;
}

/* A page cannot know where the display is in its cycle, unless it has just drawn. */
static bool timing_is_open(const struct browser_loop *browser)
{
    return browser->frame_observed && !browser_frames_are_steady(browser);
}

void browser_frame_arrived(struct browser_loop *browser)
{
    struct loop *loop = &browser->loop;
    struct task *frame = &browser->frame.task;
    const struct task *next = loop_first_arrival(loop);
    const bool has_rival = next && next->arrival.key < frame->since + browser->frame_period;
    if (has_rival && timing_is_open(browser) && loop_race(loop, RULE_LATE_FRAME, frame->origin)) {
        browser->frame_origin = next->arrival.key + 2 * MICROSECOND;
        loop_delay(loop, frame, LANE_WAIT_IO, browser->frame_origin);
        return;
    }
    loop_queue(loop, frame, LANE_RENDER);
}

void browser_hasten_frame(struct browser_loop *browser, enum rule why)
{
    struct task *frame = &browser->frame.task;
    if (frame->lane == LANE_NONE || browser->frame_haste)
        return;
    if (frame->lane != LANE_RENDER)
        browser->frame_origin = browser->loop.now;
    browser->frame_haste = why;
    loop_queue(&browser->loop, frame, LANE_RENDER);
}

bool browser_frame_overtakes(struct browser_loop *browser, const struct task *next)
{
    struct loop *loop = &browser->loop;
    const struct task *frame = &browser->frame.task;
    if (frame->lane == LANE_NONE || next == frame || browser->frame_haste ||
        next->lane == LANE_INPUT || next->lane == LANE_IDLE)
        return false;

    const bool ready = frame->lane == LANE_RENDER;
    const nanos undrawn = loop->now - (browser->last_frame == NEVER ? 0 : browser->last_frame);
    const bool long_overdue = ready && loop->now - frame->arrival.key > browser->frame_period;
    if (ready && undrawn >= FRAME_STARVATION)
        browser_hasten_frame(browser, RULE_RENDER_OVERDUE);
    else if (!next->quiet &&
             (timing_is_open(browser) || (long_overdue && browser->frame_observed)) &&
             loop_race(loop, RULE_EARLY_FRAME, frame->origin))
        browser_hasten_frame(browser, RULE_RENDER);
    return browser->frame_haste != RULE_NONE;
}

/* They are no tasks, but a list inside the rendering task, so they are never shown in a queue. */
static void run_frame_callbacks(struct browser_loop *browser)
{
    struct loop *loop = &browser->loop;
    const struct queue *batch = &loop->lanes[LANE_WAIT_THIS_FRAME];
    if (batch->first || loop_shows_empty_phases(loop))
        loop_explain(loop, RULE_PHASE, NULL, 0);
    while (batch->first)
        browser_run_task(browser, browser_task_of(batch->first), RULE_FRAME);
}

/* In the order of the HTML standard. */
static const enum phase rendering_steps[] = {
    PHASE_RESIZE, PHASE_SCROLL, PHASE_MEDIA,     PHASE_ANIMATE,
    PHASE_FRAMES, PHASE_LAYOUT, PHASE_INTERSECT, PHASE_PAINT,
};

void browser_render(struct browser_loop *browser)
{
    struct loop *loop = &browser->loop;
    struct browser_task rendering = browser->frame;
    const enum rule why = browser->frame_haste ? browser->frame_haste : RULE_RENDER;
    cpu_before_task(loop, &browser->frame.task);
    browser->last_frame = loop->now;
    browser->frame_time = MIN(loop->now, rendering.task.arrival.key);
    browser->frame_wanted = false;
    browser->frame_observed = false;
    browser->frame_haste = RULE_NONE;
    browser->idle_declined = false;
    browser->current = &rendering;

    loop->phase = PHASE_RESIZE;
    loop_cancel(loop, &browser->frame.task);
    while (loop->lanes[LANE_WAIT_FRAME].first)
        loop_queue(loop, loop->lanes[LANE_WAIT_FRAME].first, LANE_WAIT_THIS_FRAME);
    loop_explain(loop, why, &rendering.task, 0);
    for (size_t i = 0; i < COUNT_OF(rendering_steps); i++) {
        const enum phase step = rendering_steps[i];
        loop->phase = step;
        browser->next_call_rule = step == PHASE_ANIMATE ? RULE_ANIMATION_EVENT : RULE_RENDER_EVENT;
        if (step == PHASE_FRAMES) {
            run_frame_callbacks(browser);
            continue;
        }
        if (loop_shows_empty_phases(loop))
            loop_explain(loop, RULE_PHASE, NULL, 0);
        browser->hooks->render_step(browser->page, step);
    }
    browser->current = NULL;
}
