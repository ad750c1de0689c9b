/* Every key, in groups, one action to a row. */
#pragma once

#include "view/view.h"

/* It scrolls by the view's panel. */
void help_draw(const struct view *view, struct grid *grid, struct rect area);
/* How many of its rows an area has no room for. */
int help_rows_hidden(const struct view *view, struct rect area);
