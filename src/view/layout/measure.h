/*
 * Finds how much room a run needs, by going through its first steps before anything is drawn. If at
 * most three microtasks are ever queued at once, that pane asks for three rows.
 */
#pragma once

#include "view/scene.h"

/* It sees only what has been recorded. If the run goes on, each pane gets some room anyway. */
struct extents measure_run(const struct playback *playback);
/* Makes room for another run too. With `only_new`, what has room already stays as it is. */
void measure_widen(struct extents *extents, const struct extents *other, bool only_new);
