#include "ui/transition.h"

#include "view/motion.h"

/* However much a callback does, it is shown in about ten seconds. */
enum {
    MOST_SEGMENTS = 24
};

void transition_rest(struct transition *transition, size_t step)
{
    *transition = (struct transition){ step, step, step, 1, 0 };
}

static void next_segment(struct transition *transition)
{
    transition->from = transition->to;
    transition->to = MIN(transition->to + transition->stride, transition->end);
}

void transition_start(struct transition *transition, const struct playback *run, size_t from,
                      size_t end)
{
    *transition = (struct transition){ .to = from,
                                       .end = end,
                                       .stride = (end - from + MOST_SEGMENTS - 1) / MOST_SEGMENTS };
    const struct thread_step last = run_step(run, end);
    if (world_stretch_at(&last.thread->trace, last.step))
        transition->stride = end - from;
    next_segment(transition);
    /* The first step is on the screen already, so a pause there would look like a lost key. */
    if (!motion_segment(run, transition->from, transition->to).moves)
        next_segment(transition);
}

double transition_advance(struct transition *transition, const struct playback *run, double ms)
{
    for (transition->into_ms += ms; transition_is_moving(transition); next_segment(transition)) {
        const struct segment segment = motion_segment(run, transition->from, transition->to);
        const int length_ms = segment.leave_ms + segment.wait_ms + segment.travel_ms;
        if (transition->into_ms < length_ms)
            return segment.moves ? 0 : length_ms - transition->into_ms;
        transition->into_ms -= length_ms;
    }
    return 0;
}
