/* Sums up what a stretch of a run did: "printed 1 line and queued 2 microtasks". */
#pragma once

#include "base/buf.h"
#include "trace/trace.h"

/* Tells of at most `most` kinds of effect, after one moment and up to another. False for none. */
bool effects_between(const struct trace *trace, uint32_t after, uint32_t until, int most,
                     struct buf *out);
