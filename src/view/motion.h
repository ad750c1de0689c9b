/*
 * The frames between two steps. Both steps are drawn, and their hit regions are compared. If a
 * callback is in Microtasks in one and on the stack in the other, its name slides from the first
 * place to the second. So no pane needs to know about motion.
 */
#pragma once

#include "view/scene.h"

/* How the way from one step to a later one is played, at the normal pace. */
struct segment {
    int leave_ms;  /* first the stack is seen to be empty, if a callback has ended */
    int wait_ms;   /* then the clock runs, if time passes */
    int travel_ms; /* then the callback moves, or there is a pause to read the code */
    bool moves;
};

struct segment motion_segment(const struct playback *run, size_t from, size_t to);
/* Draws the frame at so many ms into the segment, on top of what the grid holds. */
void motion_draw(struct scene from, const struct scene *to, double ms, struct grid *grid);
