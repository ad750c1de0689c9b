/* Holds a script to its limits of memory, stack and processor time. */
#pragma once

#include "engine/engine.h"

/* Makes a runtime under the engine's limits, and starts the watchdog. Once per process. */
JSRuntime *budget_new_runtime(struct engine *engine);
