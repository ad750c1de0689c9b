/* Gives each promise job its name, by watching `then` and `await` without changing their order. */
#pragma once

#include "engine/engine.h"

void reactions_init(struct engine *engine);
/* Returns the promise to await in place of `value`. The caller must await it at once. */
JSValue reactions_await(struct engine *engine, uint32_t site, JSValueConst value, const char *api);
/* The built-in `then`, unwatched. */
JSValue reactions_then(struct engine *engine, JSValueConst promise, JSValueConst on_value,
                       JSValueConst on_error);

static inline bool is_promise(JSContext *js, JSValueConst value)
{
    return (int)JS_PromiseState(js, value) >= 0;
}
/* The promise that the host's `await` makes of a value. The caller frees it. */
JSValue reactions_promise_to_await(struct engine *engine, JSValueConst value);
