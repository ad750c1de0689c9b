/* Decides when the program's values are looked at, whose doing a change is, and when to give up. */
#pragma once

#include "engine/values/instances.h"

void values_init(struct engine *engine);
/* Whether a script is to have the probes that follow values. If not, a note may say why. */
bool values_admit(struct engine *engine, const struct script *script);
/* Counts work that following has cost, in reads of one value. */
void values_charge(struct engine *engine, size_t work);
/* Whether the run of a scope that is beginning is to have an instance. */
bool values_want_scope(struct engine *engine, uint32_t scope);

/* A loop_hook. */
void values_before_step(void *context, const struct event *step);
/* A statement is about to run in an instance, which may be NULL. */
void values_statement(struct engine *engine, uint32_t site, struct instance *instance,
                      bool is_step);
/* A write has just been done, and has given `result`. */
void values_written(struct engine *engine, uint32_t site, struct instance *instance,
                    JSValueConst result);
