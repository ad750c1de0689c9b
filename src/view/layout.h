/* Chooses, of a few plans, the one that gives the panes most of what this program needs. */
#pragma once

#include "view/stage.h"

/* Places every pane but those that nest in another. */
void layout_panes(const struct scene *scene, const struct setting *setting,
                  struct rect places[PANE_COUNT]);
