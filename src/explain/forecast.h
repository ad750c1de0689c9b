/* The second line of a narration: what comes next, and why. */
#pragma once

#include "explain/teller.h"

void forecast(struct teller *teller, struct buf *out);
