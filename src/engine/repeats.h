/* Ends a run that is sure to repeat for ever, long before its limit of steps would. */
#pragma once

#include "engine/engine.h"

/* A loop hook: looks at the callbacks since the loop's watch began. It may not return. */
void repeats_review(void *context, bool is_starved);
