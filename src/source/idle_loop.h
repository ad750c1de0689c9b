/*
 * Loops that only count, as in `for (let i = 0; i < 1e9; i++) {}`. Tutorials block with them. V8
 * takes under a second, and QuickJS half a minute, so their probes move the counter on.
 */
#pragma once

#include "source/outline.h"

/* Sets the loop's counter and limit, if it is one of these. */
void idle_loop_describe(TSNode node, const char *text, struct loop_shape *loop);
