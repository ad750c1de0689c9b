/* Plays the steps between two resting screens, one beat after another, as real time passes. */
#pragma once

#include "trace/trace.h"

/* It is at rest when `from` is `end`. */
struct transition {
    size_t from; /* the beat that is being played leads from this step */
    size_t to;
    size_t end;
    size_t stride;
    double into_ms; /* how far the beat has gone, at the normal pace */
};

void transition_rest(struct transition *transition, size_t step);
void transition_start(struct transition *transition, const struct trace *trace, size_t from,
                      size_t end);
/* Moves on by so many ms at the normal pace. Returns how many until the picture next changes. */
double transition_advance(struct transition *transition, const struct trace *trace, double ms);

static inline bool transition_is_moving(const struct transition *transition)
{
    return transition->from < transition->end;
}
