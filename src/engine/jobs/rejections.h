/* Keeps track of rejected promises that have no handler, for the host to report. */
#pragma once

#include "engine/engine.h"

struct rejection {
    JSValue promise;
    struct place place; /* where it was rejected */
};

void rejections_init(struct engine *engine);

/* Each takes the oldest of its kind. The caller then owns the promise. */
bool rejections_take_unhandled(struct engine *engine, struct rejection *rejection);
bool rejections_take_handled_late(struct engine *engine, struct rejection *rejection);

/* For a promise that was taken as unhandled: marks it reported, unless it has a handler by now. */
void rejections_report(struct engine *engine, JSValueConst promise);
/* Gives the next callback the context in which a promise was rejected. */
void rejections_restore_context(struct engine *engine, JSValueConst promise);
bool rejections_lack_handler(struct engine *engine, JSValueConst promise);
/* For a promise that only loopscope or the engine holds. */
void rejections_forget(struct engine *engine, JSValueConst promise);
/* The same, for every unhandled promise that was rejected with this reason. */
void rejections_forget_reason(struct engine *engine, JSValueConst reason);
