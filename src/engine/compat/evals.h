/* Code that is given as text, to eval, Function or a timer, gets the repairs that files get. */
#pragma once

#include "engine/engine.h"

void evals_init(struct engine *engine);
/* Any value but a string is given back as it is. The caller frees the result. */
JSValue evals_repair(struct engine *engine, JSValueConst code);
/* The same, if `function` is the real eval. */
JSValue evals_repair_for(struct engine *engine, JSValueConst function, JSValueConst code);
/* Takes the repairs out of a function's source. False when it has none. */
bool evals_add_original(const struct engine *engine, const char *text, size_t bytes,
                        struct buf *out);
