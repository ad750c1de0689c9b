/*
 * The animation of one key press. Space may cover many steps, such as each statement of a callback.
 * They are played in segments of `stride` steps, as real time passes.
 */
#pragma once

#include "playback/playback.h"

/* It is at rest when `from` is `end`. */
struct transition {
    size_t from; /* the segment that is being played starts at this step */
    size_t to;
    size_t end;
    size_t stride;
    double into_ms; /* how much of the segment has been played, at the normal pace */
};

void transition_rest(struct transition *transition, size_t step);
void transition_start(struct transition *transition, const struct playback *run, size_t from,
                      size_t end);
/* Moves on by so many ms at the normal pace. Returns how many until the picture next changes. */
double transition_advance(struct transition *transition, const struct playback *run, double ms);

static inline bool transition_is_moving(const struct transition *transition)
{
    return transition->from < transition->end;
}
