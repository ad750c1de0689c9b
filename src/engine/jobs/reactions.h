/*
 * Gives each promise job its name, by watching `then` and `await` without changing their order.
 *
 * For `p.then(greet)`, the real `then` gets a wrapper, which names the job and then calls greet.
 * `await p` calls no `then`. So a reaction is attached to p just before the await's own, runs just
 * before it, and names the next job.
 */
#pragma once

#include "engine/jobs/steps.h"

struct reactions *reactions_new(struct vm *vm);
/* Returns the promise to await in place of `value`. The caller must await it at once. */
JSValue reactions_await(struct engine *engine, uint32_t site, JSValueConst value, const char *api);
