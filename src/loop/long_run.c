#include "loop/long_run.h"

#include "loop/loop.h"

#define LONG_TIME (MILLISECOND * 1000 * 60 * 10)

enum {
    MANY_TASKS = 5000,

    /*
     * Immediates and jobs hardly move the clock, and a page may be slow to draw. So a run is also
     * stopped for its size, which is counted in steps and comes to a few seconds of real time.
     */
    MOST_EFFORT = 1500000,
    RECORDED_CALLBACK_EFFORT = 5, /* beyond its steps */
    FEWEST_CALLBACKS = 2000,

    STARVING_JOBS = 1000, /* in a row; under a low step limit, as many as would fill it */
    FEWEST_STARVING_JOBS = 100,
    STEPS_PER_JOB = 8,
};

/* How good an answer a task is to "what keeps this program alive?". */
enum suspicion {
    SUSPICION_NONE, /* it keeps nothing alive, or has no line to show */
    SUSPICION_LIBRARY_WORK,
    SUSPICION_CALLBACK,
    SUSPICION_INTERVAL,
};

static enum suspicion suspicion_of(const struct task *task)
{
    if (!task || task->unref || task->quiet || !task->origin.line)
        return SUSPICION_NONE;
    if (task->repeats)
        return SUSPICION_INTERVAL;
    return task->api ? SUSPICION_CALLBACK : SUSPICION_LIBRARY_WORK;
}

/* Of two of a kind, the newer is the one that keeps being set again. `best` may be NULL. */
static const struct task *likelier_cause(const struct task *best, const struct task *other)
{
    const enum suspicion known = suspicion_of(best);
    const enum suspicion found = suspicion_of(other);
    if (found == SUSPICION_NONE || found < known)
        return best;
    return found > known || other->serial > best->serial ? other : best;
}

/* NULL when no task that waits can be named. */
static const struct task *find_cause(const struct loop *loop, const struct task *next)
{
    const struct task *cause = likelier_cause(NULL, next);
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        for (const struct task *task = loop->lanes[lane].first; task; task = task->next)
            cause = likelier_cause(cause, task);
    }
    vec_each (const struct heap_entry, arrival, &loop->arrivals)
        cause = likelier_cause(cause, OWNER_OF(arrival->node, const struct task, arrival));
    return cause;
}

static bool may_stop(const struct loop *loop)
{
    return loop_all_steps(loop) >= loop->steps_wanted && !loop->writer->muted;
}

static bool is_too_large(const struct loop *loop)
{
    const uint64_t recording = loop->writer->detailed ? RECORDED_CALLBACK_EFFORT : 0;
    return loop->callbacks >= FEWEST_CALLBACKS &&
           loop->steps + loop->effort + loop->callbacks * recording >= MOST_EFFORT;
}

void long_run_check_task(struct loop *loop, const struct task *next)
{
    const bool is_long =
        (loop->tasks_run >= MANY_TASKS && loop->now >= LONG_TIME) || is_too_large(loop);
    const struct task *cause = is_long && may_stop(loop) ? find_cause(loop, next) : NULL;
    if (cause)
        loop->hooks->stop(loop->engine, RULE_REPEATS, cause);
}

void long_run_check_jobs(struct loop *loop)
{
    if (!is_too_large(loop) || !long_run_is_starved(loop) || !may_stop(loop))
        return;
    if (loop->lanes[LANE_TICK].first || loop->hooks->has_jobs(loop->engine))
        loop->hooks->stop(loop->engine, RULE_STARVED, NULL);
}

bool long_run_is_starved(const struct loop *loop)
{
    const uint64_t many =
        CLAMP(loop->step_limit / STEPS_PER_JOB, FEWEST_STARVING_JOBS, STARVING_JOBS);
    return (uint64_t)loop->drained >= many;
}
