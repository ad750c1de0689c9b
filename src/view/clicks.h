/* The elements that a user could click at a moment: those that listen. */
#pragma once

#include "view/scene.h"

enum {
    MOST_CLICK_TARGETS = 64
};

struct click_targets {
    size_t count;
    uint32_t labels[MOST_CLICK_TARGETS]; /* of the first listener on each */
};

struct click_targets click_targets_at(const struct trace *trace, uint32_t moment);
void clicks_draw(const struct scene *scene, struct grid *grid, struct rect area);
