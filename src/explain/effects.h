/* Sums up what part of a run did: "queued tick() as a tick and printed 2 lines". */
#pragma once

#include "explain/narrator.h"

/*
 * Adds what has happened between an event and the narrator's step. The thread was `blocked` for
 * some of that time. A short naming leaves out what matters least. False if nothing happened.
 */
bool effects_tell(struct narrator *narrator, uint32_t after, nanos blocked, struct buf *out);
