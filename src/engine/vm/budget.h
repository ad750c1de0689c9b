/* Holds a script to its limits of memory, stack and processor time, and the engine to its own. */
#pragma once

#include "engine/vm/state.h"

/* Makes a runtime whose memory is counted, and is the run's arena's. */
JSRuntime *budget_new_runtime(struct vm *vm, size_t stack_bytes);
/* From now on a limit may end the run. */
void budget_arm(struct vm *vm);
/* While the program is matching a regular expression, backtracking costs it virtual time. */
void budget_set_matching(struct vm *vm, bool is_matching);
/* Ends the run if it is past a limit. The engine calls it, and so must C code that computes. */
void budget_check(struct vm *vm);
/* The same, for memory alone. A leak in small callbacks is then stopped with its line. */
void budget_check_memory(struct vm *vm);

/* Counts reads of the program's values. Past a bound, `follows_values` is cleared for good. */
void budget_charge_reads(struct vm *vm, size_t reads);
