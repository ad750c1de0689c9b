#include "loop/jitter.h"

#include "base/random.h"

#include <math.h>

/* The numbers are not those of Math.random(), and depend on nothing that was drawn before. */
static int64_t draw_ms(struct lateness *lateness, nanos length)
{
    const struct jitter *jitter = &lateness->jitter;
    uint64_t state = ~(lateness->seed << 32 | lateness->waits) ^ jitter->round << 44;
    if (random_fraction(&state) < jitter->spared)
        return 0;
    const double bound = jitter->is_scaled
                             ? LATE_BASE_MS + LATE_FACTOR * (double)length / MILLISECOND
                             : jitter->most_ms;
    const double ms = floor(random_fraction(&state) * (floor(ldexp(bound, -jitter->halvings)) + 1));
    if (jitter->is_scaled && lateness->used + ms / bound > LATE_BOUNDS_IN_ALL)
        return 0;
    lateness->used += jitter->is_scaled ? ms / bound : 0;
    return (int64_t)ms;
}

static nanos delay_wait(struct loop *loop, const struct task *task, enum rule rule, nanos length,
                        nanos behind)
{
    struct lateness *lateness = &loop->main->lateness;
    const struct position where = task && task->origin.line ? task->origin : loop->position;
    lateness->waits++;
    if (!lateness->named_count && !jitter_is_on(&lateness->jitter))
        return 0;
    const uint32_t occurrence =
        ++*map_at(&loop->main->occurrences, &where.line, sizeof(where.line));
    int64_t ms = draw_ms(lateness, length);
    for (size_t i = 0; i < lateness->named_count; i++) {
        const struct late_wait *named = &lateness->named[i];
        if (named->line == where.line && named->occurrence == occurrence)
            ms = named->ms;
    }
    const nanos late = MAX(ms * MILLISECOND, behind);
    if (!late)
        return 0;
    const struct frame frame = { .source = where.source, .line = where.line };
    loop_emit(loop, (struct event){ .kind = EVENT_NOTE,
                                    .rule = (uint8_t)(late > behind ? rule : RULE_KEPT_BEHIND),
                                    .frame = writer_frame(loop->writer, &frame),
                                    .number = occurrence,
                                    .value = late });
    lateness->has_delayed = true;
    return late;
}

nanos jitter_timer(struct loop *loop, const struct task *task, nanos length, nanos behind)
{
    return delay_wait(loop, task, RULE_DELAYED_TIMER, length, behind);
}

nanos jitter_io(struct loop *loop, const struct task *task, nanos length)
{
    return delay_wait(loop, task, RULE_DELAYED_IO, length, 0);
}
