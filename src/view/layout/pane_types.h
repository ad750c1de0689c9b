/* The table of all panes, made from PANES in view/view.h. */
#pragma once

#include "view/layout/pane.h"

extern const struct pane_type *const pane_types[PANE_COUNT];

/* A bit for each pane in a lesson's list of names. `error`, unless NULL, is told of any other. */
unsigned panes_named(const char *names, struct buf *error);
