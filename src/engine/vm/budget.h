/* Holds a script to its limits of memory, stack and processor time. */
#pragma once

#include "engine/vm/vm.h"

/* Makes a runtime whose memory is counted, and is the run's arena's. */
JSRuntime *budget_new_runtime(struct vm *vm, size_t stack_bytes);
/* From now on a limit may end the run. */
void budget_arm(struct vm *vm);
/* While the program is matching a regular expression, backtracking costs it virtual time. */
void budget_set_matching(struct vm *vm, bool is_matching);
/* Whether half of the memory was in use at the last allocation. */
bool budget_memory_is_tight(const struct vm *vm);
/* Ends the run if it is past a limit. The engine calls it, and so must C code that computes. */
void budget_check(struct vm *vm);
