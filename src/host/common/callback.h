/* A function and its arguments, kept until the loop calls it. */
#pragma once

#include "engine/parts.h"

struct kept_call {
    JSValue function;
    JSValue *arguments;
    int count;
};

/* Keeps its own references. `count` may be negative, for none. */
struct kept_call kept_call_new(JSContext *js, JSValueConst function, int count,
                               JSValueConst *arguments);
/* False when the function threw, and the program lives on. */
bool kept_call_run(struct engine *engine, const struct kept_call *call, JSValueConst self);
void kept_call_mark(JSRuntime *runtime, const struct kept_call *call, JS_MarkFunc *mark);
void kept_call_free(JSRuntime *runtime, struct kept_call *call);
