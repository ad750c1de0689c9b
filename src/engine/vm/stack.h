/*
 * The call stack, as frames in the trace. It is the engine's own backtrace. That is slow to take,
 * so in a very deep stack, and after a budget is spent, it is worked out from where on the C stack
 * the probes ran; that view lacks the frames of built-in functions.
 */
#pragma once

#include "engine/vm/backtrace.h"
#include "engine/vm/scripts.h"

void stack_init(struct vm *vm);
/*
 * Follows the probe that has just run, in the container `scope`. True when the stack is deeper than
 * before in this callback.
 */
bool stack_track(struct vm *vm, const void *address, uint32_t scope);
/* Forgets the calls that have returned to a probe's function, and gives how many are left. */
size_t stack_unwind_to(struct vm *vm, const void *address);
/* How many calls the probes have shown to be on the stack. */
size_t stack_depth(const struct vm *vm);
/* Whether a probe at an address was in a call made, at any remove, by the function of another. */
bool stack_is_deeper(uintptr_t address, const void *other);
/* The container of the variables that the innermost call of a site's function sees, or 0. */
uint32_t stack_scope_at(const struct vm *vm, uint32_t site);
/* The stack as the probes have shown it, with its top at a site. It costs no backtrace. */
uint32_t stack_tracked_at(struct vm *vm, uint32_t site);
/* Whether code of one kind has called the innermost function of another, built-ins apart. */
bool stack_is_called_by(struct vm *vm, enum call_kind callee, enum call_kind caller);
/* Fills an array with the paths of the ES modules whose top level is on the stack. */
void stack_list_modules(struct vm *vm, JSValueConst paths);

/* The top frame now; 0 when the trace is not detailed. */
uint32_t stack_here(struct vm *vm);
/* The same, whatever it costs. */
uint32_t stack_exact(struct vm *vm);
/* Where the user's code, or a package's, is now. */
struct place stack_place(struct vm *vm);
/* Where it was when a stack was last taken. */
struct place stack_last_place(const struct vm *vm);
/* A stack of one frame. */
uint32_t stack_frame_at(struct vm *vm, struct place place);

/* Whether RegExp.prototype.exec is at the very top of the stack. */
bool stack_is_in_matcher(struct vm *vm);
