/* Idle periods: the time between tasks, handed to requestIdleCallback. */
#include "loop/browser_steps.h"

#define LONGEST_IDLE_PERIOD (50 * MILLISECOND)

static bool has_timeout(const struct task *callback)
{
    return callback->arrival.place != 0;
}

static void wait_for_period(struct browser_loop *browser, struct task *callback)
{
    queue_push(&browser->loop.lanes[LANE_WAIT_IDLE], callback);
    loop_show(&browser->loop, callback, LANE_WAIT_IDLE,
              has_timeout(callback) ? callback->arrival.key : NEVER);
}

void browser_request_idle(struct browser_loop *browser, struct browser_task *callback,
                          nanos timeout)
{
    struct loop *loop = &browser->loop;
    callback->priority = PRIORITY_USER_VISIBLE;
    if (timeout != NEVER)
        loop_expect(loop, &callback->task, loop->now + timeout);
    wait_for_period(browser, &callback->task);
}

/* A frame asked for out of the blue usually comes before the idle period, but not always. */
static bool gives_way_to_frame(struct browser_loop *browser)
{
    const struct task *frame = &browser->frame.task;
    if (frame->lane == LANE_NONE || browser_frames_are_steady(browser))
        return false;
    if (!browser->idle_declined)
        browser->idle_declined =
            !browser->frame_observed || !loop_race(&browser->loop, RULE_EARLY_IDLE, frame->origin);
    return browser->idle_declined;
}

/* The period ends at the next timer or frame. Input cannot be foreseen. */
static nanos period_end(const struct browser_loop *browser)
{
    const struct loop *loop = &browser->loop;
    nanos end = loop->now + LONGEST_IDLE_PERIOD;
    for (const struct task *timer = loop->lanes[LANE_WAIT_TIMER].first; timer; timer = timer->next)
        end = MIN(end, timer->arrival.key);
    if (browser->frame.task.lane != LANE_NONE)
        end = MIN(end, browser->frame.task.arrival.key);
    return end;
}

bool browser_start_idle_period(struct browser_loop *browser)
{
    struct loop *loop = &browser->loop;
    struct queue *waiting = &loop->lanes[LANE_WAIT_IDLE];
    if (!waiting->first || gives_way_to_frame(browser))
        return false;
    loop->phase = PHASE_IDLE;
    /* A callback that asks again is served when the period that it ran in is over. */
    if (loop->now < browser->idle_deadline) {
        const nanos until = MIN(browser->idle_deadline, loop->next_arrival);
        loop_explain(loop, RULE_SLEEP, waiting->first, MAX(until - loop->now, 0));
        if (!loop->lanes[LANE_INPUT].first)
            loop_advance(loop, until);
        return true;
    }
    browser->idle_deadline = MAX(period_end(browser), loop->now + 1);
    struct task *callback;
    while ((callback = waiting->first)) {
        queue_push(&loop->lanes[LANE_IDLE], callback);
        callback->order = ++loop->sequence;
        loop_show(loop, callback, LANE_IDLE, (int64_t)callback->order);
    }
    loop_explain(loop, RULE_PHASE, NULL, browser->idle_deadline - loop->now);
    return true;
}

/* Callbacks that the period had no time for keep their place ahead of newer ones. */
void browser_end_idle_period(struct browser_loop *browser)
{
    struct queue *lanes = browser->loop.lanes;
    if (!lanes[LANE_IDLE].first)
        return;
    while (lanes[LANE_WAIT_IDLE].first)
        queue_push(&lanes[LANE_IDLE], lanes[LANE_WAIT_IDLE].first);
    while (lanes[LANE_IDLE].first)
        wait_for_period(browser, lanes[LANE_IDLE].first);
}
