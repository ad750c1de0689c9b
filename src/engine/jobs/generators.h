/*
 * In QuickJS, an async generator that has finished stops serving the requests queued on it. So the
 * engine is given one request at a time, and the rest wait here.
 */
#pragma once

#include "engine/jobs/labels.h"
#include "engine/jobs/promises.h"

struct generators *generators_new(struct vm *vm);
/* Passes on the results that are ready, and starts the requests behind them. */
void generators_serve(struct generators *generators);
