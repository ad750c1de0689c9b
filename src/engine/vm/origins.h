/*
 * Where each thrown value came from. A rejection may pass through many promises before it is
 * reported, and by then the last statement to run has nothing to do with it.
 */
#pragma once

#include "engine/vm/scripts.h"

void origins_init(struct vm *vm);
/* The statement that is running. It is unknown while this callback has run none of the program's.
 */
struct place origins_here(const struct vm *vm);
void origins_set(struct vm *vm, JSValueConst value, struct place place);
bool origins_known(struct vm *vm, JSValueConst value);
/* Where a value was last thrown, or else made, or else first asked about. */
struct place origins_of(struct vm *vm, JSValueConst value);
