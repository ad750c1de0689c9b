/* Why a request from outside was slow. */
#pragma once

#include "trace/world.h"

/* Adds where a callback spent its time, as in "in buildReport(), from line 8", if known. */
void requests_say_place(const struct trace *trace, size_t callback, struct buf *out);
/*
 * Says how another callback has held up the request that a step works for, if one has. At the end
 * of the run, that is said of whichever request waited longest.
 */
void requests_say_delay(const struct trace *trace, size_t step, int name_cols, struct buf *out);

/* The callback that had to wait then, or 0. */
size_t requests_delayed_callback(const struct trace *trace, size_t step);
