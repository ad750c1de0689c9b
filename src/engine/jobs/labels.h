/*
 * Names callbacks for the trace. `setTimeout(tick, 5)` gets a label with the API "setTimeout", the
 * name "tick" and its line. Every function gives 0 when the trace is not detailed.
 */
#pragma once

#include "engine/values/closures.h"

struct labels *labels_new(struct vm *vm);

/* For a function that `api` schedules. One that is not the user's is placed at the current line. */
uint32_t label_callback(struct labels *labels, enum work work, const char *api,
                        JSValueConst function);
/* The same, for a listener on the element that the selector `target` finds. */
uint32_t label_listener(struct labels *labels, enum work work, const char *api,
                        JSValueConst function, const char *target);
/* For the function around a place; with `rest`, for what is left of it from there. */
uint32_t label_function(struct labels *labels, enum work work, const char *api, struct place place,
                        bool rest);
/* Each gives a label like another: with the values that it will be given, or the scope it sees. */
uint32_t label_given(struct labels *labels, uint32_t id, int count, JSValueConst *values);
uint32_t label_in_scope(struct labels *labels, uint32_t id, uint32_t scope);
uint32_t label_script(struct labels *labels, const struct script *script);
/* For work that has no function of the user's. */
uint32_t label_internal(struct labels *labels, enum work work, const char *api, const char *name,
                        struct place place);
