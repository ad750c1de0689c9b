/* Decides which of the places that a program passes become steps of the trace. */
#pragma once

#include "engine/values/instances.h"

/* How many visits in one callback a site shows before the rest are folded. */
uint32_t steps_shown_at(const struct outline *outline, const struct site *site);

/* `stack_address` is that of the probe. The statement is the engine's current site. */
void steps_statement(struct engine *engine, const void *stack_address, struct instance *scope);
/* The run has just come into a package, whose statements are no steps. */
void steps_pass_over(struct engine *engine, const void *stack_address);
/* Counts a visit to a site that has no step. False once it has had its share in this callback. */
bool steps_visit(struct engine *engine, uint32_t site);

/*
 * These four are finer than a statement. They take no virtual time and leave the current site
 * alone, so that a run has the same order and clock with them as without.
 */
void steps_return(struct engine *engine, uint32_t site, const void *stack_address);
void steps_await(struct engine *engine, uint32_t site, uint32_t frame);
/* For what the host has to do at once, in the middle of the statement that is running. */
void steps_forced(struct engine *engine, enum rule rule, uint32_t frame);
/* For a `then`, `catch` or `finally` that has just been called from a place. */
void steps_link(struct engine *engine, struct place place, uint32_t frame);
