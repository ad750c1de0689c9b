/* The second line of a narration: what comes next, and why. */
#pragma once

#include "explain/narrator.h"

void forecast(struct narrator *narrator, struct buf *out);
