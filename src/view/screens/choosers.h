/* Lists that open over the panes: the elements that can be clicked, and the program's files. */
#pragma once

#include "view/scene.h"

enum {
    MOST_CLICK_TARGETS = 64
};

struct click_targets {
    size_t count;
    uint32_t labels[MOST_CLICK_TARGETS]; /* of the first listener on each */
};

/* The elements that listen for a click, as of an event. */
struct click_targets click_targets_at(const struct trace *trace, uint32_t event_index);
/* Draws the list that the view has open. */
void chooser_draw(const struct scene *scene, struct grid *grid, struct rect area);
