/*
 * Where each thrown value came from. A rejection may pass through many promises before it is
 * reported, and by then the last statement to run has nothing to do with it.
 */
#pragma once

#include "engine/engine.h"

void origins_init(struct engine *engine);
/* The statement that is running. It is unknown while this callback has run none of the program's.
 */
struct place origins_here(const struct engine *engine);
void origins_set(struct engine *engine, JSValueConst value, struct place place);
bool origins_known(struct engine *engine, JSValueConst value);
/* Where a value was last thrown, or else made, or else first asked about. */
struct place origins_of(struct engine *engine, JSValueConst value);
