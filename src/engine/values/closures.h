/* Which variables a function of the program's will see when it is called. */
#pragma once

#include "engine/values/instances.h"

void closures_init(struct engine *engine);
/* Notes that a function was written in an instance's scope, or in one round it. */
void closures_tag(struct engine *engine, JSValueConst function, const struct instance *instance);

/* Gives a label the scope of the function at `written`, and the variable that marks it out. */
void closures_label(struct engine *engine, JSValueConst function, struct place written,
                    struct label *label);
/*
 * Adds a function's gist, with values for the arguments in it that can no longer change:
 * `() => upload(5)`. False for a function that is not the program's.
 */
bool closures_add_gist(struct engine *engine, JSValueConst function, struct buf *out);
