/*
 * The pictures between two steps. Both steps are drawn, and whatever has a region in the one and
 * another in the other travels between them, so no pane need know of motion.
 */
#pragma once

#include "view/scene.h"

/* How the way from one step to a later one is played, at the normal pace. */
struct segment {
    int leave_ms;  /* first the stack is seen to be empty, if a callback has ended */
    int wait_ms;   /* then the clock runs, if time passes */
    int travel_ms; /* then the work moves, or the eye has a moment for the code that is lit */
    bool moves;
};

typedef void scene_painter(const struct scene *scene, struct grid *grid);

struct segment motion_segment(const struct trace *trace, size_t from, size_t to);
/* Draws the picture at so many ms into the beat, on top of what the grid holds. */
void motion_draw(struct scene from, const struct scene *to, double ms, scene_painter *paint,
                 struct grid *grid);
