/* Sums up what a stretch of a run did: "queued tick() as a tick and printed 2 lines". */
#pragma once

#include "explain/narrator.h"

/*
 * Tells what has happened between a moment and the teller's step, during which the thread was held
 * for a time. What matters least is left out when the naming is short. False for nothing.
 */
bool effects_tell(struct narrator *narrator, uint32_t after, nanos blocked, struct buf *out);
