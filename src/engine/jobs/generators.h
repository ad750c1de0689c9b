/*
 * In QuickJS, an async generator that has finished stops serving the requests queued on it. So the
 * engine is given one request at a time, and the rest wait here.
 */
#pragma once

#include "engine/engine.h"

void generators_init(struct engine *engine);
/* Passes on the results that are ready, and starts the requests behind them. */
void generators_serve(struct engine *engine);
