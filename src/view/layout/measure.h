/* What a run needs room for, found by looking through its start before anything is drawn. */
#pragma once

#include "view/scene.h"

/* It sees only what has been recorded. Of a run that goes on, it assumes a little of everything. */
struct extents measure_run(const struct playback *playback);
/* Makes room for another run too. With `only_new`, what has room already stays as it is. */
void measure_widen(struct extents *extents, const struct extents *other, bool only_new);
