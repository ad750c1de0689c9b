/* Keeps track of rejected promises that have no handler, for the host to report. */
#pragma once

#include "engine/vm/vm.h"

struct rejection {
    JSValue promise;
    struct place place; /* where it was rejected */
};

struct rejections *rejections_new(struct vm *vm);

/* A promise has been rejected with no handler; or, with `handled`, has since been given one. */
void rejections_track(struct rejections *rejections, JSValueConst promise, JSValueConst reason,
                      bool handled);
/* Each takes the oldest of its kind. The caller then owns the promise. */
bool rejections_take_unhandled(struct rejections *rejections, struct rejection *rejection);
bool rejections_take_handled_late(struct rejections *rejections, struct rejection *rejection);

/* For a promise that was taken as unhandled: marks it reported, unless it has a handler by now. */
void rejections_report(struct rejections *rejections, JSValueConst promise);
/* Gives the next callback the context in which a promise was rejected. */
void rejections_restore_context(struct rejections *rejections, JSValueConst promise);
bool rejections_lack_handler(struct rejections *rejections, JSValueConst promise);
/* For a promise that only loopscope or the engine holds. */
void rejections_forget(struct rejections *rejections, JSValueConst promise);
/* The same, for every unhandled promise that was rejected with this reason. */
void rejections_forget_reason(struct rejections *rejections, JSValueConst reason);
