/*
 * A value that follows work from a callback into the promise reactions and microtasks that it sets
 * up, as a task's priority or an AsyncLocalStorage's store does. It is undefined in any other
 * callback, unless the host sets it.
 */
#pragma once

#include "engine/vm/state.h"

void contexts_init(struct vm *vm);
JSValueConst context_now(const struct vm *vm);
/* For the callback that is running. Between callbacks, the second is for the next one. */
void context_set(struct vm *vm, JSValueConst context);
void context_set_next(struct vm *vm, JSValueConst context);
