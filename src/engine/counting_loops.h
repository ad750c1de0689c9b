/*
 * Works out the rounds of a loop such as `for (let i = 0; i < 1e9; i++) sum += i` in C, so that
 * QuickJS need run only the last. instrument/counting_loop.h says which loops qualify.
 */
#pragma once

#include "engine/vm/vm.h"

/* Whether the loop's variables can be read and set with no effect. `text` is its script's. */
bool counting_loops_is_safe(struct vm *vm, const struct counting_loop *counting, const char *text);
/*
 * `values` are of its variables, as a round is about to begin. Returns an array of
 * the rounds left out and those values after them; or undefined, when it is not worth it.
 */
JSValue counting_loops_skip(struct vm *vm, const struct counting_loop *counting,
                            JSValueConst *values);
