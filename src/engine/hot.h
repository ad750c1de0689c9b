/*
 * Decides when a function or a loop is hot, and so runs in its copy (instrument/outline_hot.c).
 * That is by a count within one callback, so it is the same under `run` and `trace`, and each
 * callback begins with all its steps.
 *
 * Even a probe that does nothing would take half as long as a small function. So each function has
 * a flag, a global variable that its first line tests, and the flag is set while it is hot.
 */
#pragma once

#include "engine/vm/vm.h"

/* Declares the flags of a script whose sites have been registered. */
void hot_declare_flags(struct vm *vm, const struct script *script);
/* Counts an entry into the body whose first statement is a site. Returns whether that is hot. */
bool hot_count_entry(struct vm *vm, uint32_t site);
/* Sets the flag of the function whose first statement is a site. */
void hot_set_flag(struct vm *vm, uint32_t site);
void hot_clear_flags(struct vm *vm);
