/*
 * Decides when the program's values are scanned, and which statement a change is put down to.
 * After `list.push(1)`, the next scan finds that `list` has changed, and blames that line.
 */
#pragma once

#include "engine/values/calls.h"

struct values *values_new(struct vm *vm);
/* Whether a script is to have the probes that follow values. If not, a note may say why. */
bool values_admit(struct values *values, const struct script *script);
/* Whether the run of a scope that is beginning is to have an instance. */
bool values_want_scope(struct values *values, uint32_t scope);

/* Records what has changed, ahead of a step that is to show it. */
void values_before_step(struct values *values, const struct event *step);
/* A statement is about to run in an instance, which may be NULL. */
void values_statement(struct values *values, uint32_t site, struct instance *instance,
                      bool is_step);
/* A write has just been done, and has given `result`. `instance` may be NULL. */
void values_written(struct values *values, uint32_t site, struct instance *instance,
                    JSValueConst result, bool is_shown);
