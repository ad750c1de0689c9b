/* Starts and frees a struct vm. */
#pragma once

#include "engine/vm/vm.h"

/* The fields that are given must be set, and the rest zero. `stack_bytes` is what the C stack has.
 */
void vm_init(struct vm *vm, size_t stack_bytes);
/* Runs none of QuickJS's code, so the run may have ended anywhere. */
void vm_free(struct vm *vm);
