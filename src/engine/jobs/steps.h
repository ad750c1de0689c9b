/*
 * Decides which of the places that a program passes become steps of the trace. In
 * `for (…) sum += f(i)`, the first rounds are steps. Later ones are folded: they are only counted,
 * unless they print, schedule work or go deeper than before.
 */
#pragma once

#include "engine/jobs/jobs.h"
#include "engine/values/values.h"

/* `stack_address` is that of the probe. The statement is the engine's current site. */
void steps_statement(struct vm *vm, const void *stack_address, struct instance *scope);
/* The run has just come into a package, whose statements are no steps. */
void steps_pass_over(struct vm *vm, const void *stack_address);
/* Counts a visit to a site that has no step. False once it has had its share in this callback. */
bool steps_visit(struct vm *vm, uint32_t site);

/*
 * These four are finer than a statement. They take no virtual time and leave the current site
 * alone, so that a run has the same order and clock with them as without.
 */
void steps_return(struct vm *vm, uint32_t site, const void *stack_address);
void steps_await(struct vm *vm, uint32_t site, uint32_t frame);
/* For what the host has to do at once, in the middle of the statement that is running. */
void steps_forced(struct vm *vm, enum rule rule, uint32_t frame);
/* For a `then`, `catch` or `finally` that has just been called from a place. */
void steps_link(struct vm *vm, struct place place, uint32_t frame);
