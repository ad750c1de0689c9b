/* Holds a script to its limits of memory, stack and processor time. */
#pragma once

#include "engine/engine.h"

/* Makes a runtime under the engine's limits, and starts the watchdog. Once per process. */
JSRuntime *budget_new_runtime(struct engine *engine);
/* Whether half of the memory was in use at the last allocation. */
bool budget_memory_is_tight(void);
/* Ends the run if it is past a limit. The engine calls it, and so must C code that computes. */
void budget_check(struct engine *engine);
