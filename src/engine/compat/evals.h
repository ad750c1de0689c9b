/* Code that is given as text, to eval, Function or a timer, gets the repairs that files get. */
#pragma once

#include "engine/vm/vm.h"

struct evals *evals_new(struct vm *vm);
void evals_free(struct evals *evals);
/* Any value but a string is given back as it is. The caller frees the result. */
JSValue evals_repair(struct evals *evals, JSValueConst code);
/* Takes the repairs out of a function's source. False when it has none. */
bool evals_add_original(const struct evals *evals, const char *text, size_t bytes, struct buf *out);
