/* What a search for orders has taken for granted, in words. */
#pragma once

#include "playback/orders.h"

/* Adds a `#` line for each bound that applied to the program, and for what was left untried. */
void assumptions_list(const struct orders *orders, struct buf *out);
/* Adds a clause such as "computing takes 4 times as long". */
void assumptions_say_cpu(double factor, struct buf *out);
