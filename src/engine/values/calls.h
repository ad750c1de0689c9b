/*
 * Follows async calls, and functions that return a promise, from their start until they settle.
 *
 * A function cannot see its own promise. So each call expression has a probe, and a promise that it
 * gives belongs to the function that has just run beneath it.
 */
#pragma once

#include "engine/values/instances.h"

struct calls *calls_new(struct vm *vm);

/* `address` is that of the probe on the C stack. */
void calls_enter(struct calls *calls, struct instance *function, const void *address);
void calls_result(struct calls *calls, uint32_t site, JSValueConst result, const void *address);
/* A statement is about to run, in a callback that has its name. */
void calls_statement(struct calls *calls);
/* A promise is being given a reaction, so the result of the present call may depend on it. */
void calls_react(struct calls *calls, JSValueConst promise);

/* Each takes any scope of the call. */
void calls_await(struct calls *calls, struct instance *scope, uint32_t site, JSValueConst promise);
void calls_resume(struct calls *calls, struct instance *scope);
void calls_read(struct calls *calls, struct instance *scope, uint32_t slot, bool of_contents);

/* Records what has settled. */
void calls_scan(struct calls *calls, bool callback_ends);
