/*
 * Which variables a function of the program's will see when it is called. That tells the three
 * timers of `for (let i = 0; i < 3; i++) setTimeout(() => log(i))` apart, by their `i`.
 */
#pragma once

#include "engine/values/instances.h"

struct closures *closures_new(struct vm *vm);
/* Notes that a function was written in an instance's scope, or in one round it. */
void closures_tag(struct closures *closures, JSValueConst function,
                  const struct instance *instance);

/* Gives a label the scope of the function at `written`, and the variable that marks it out. */
void closures_label(struct closures *closures, JSValueConst function, struct place written,
                    struct label *label);
/*
 * Adds a function's gist, with values for the arguments in it that can no longer change:
 * `() => upload(5)`. False for a function that is not the program's.
 */
bool closures_add_gist(struct vm *vm, JSValueConst function, struct buf *out);
