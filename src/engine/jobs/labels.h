/* Names callbacks for the trace. Every function gives 0 when the trace is not detailed. */
#pragma once

#include "engine/engine.h"

void labels_init(struct engine *engine);

/* For a function that `api` schedules. One that is not the user's is placed at the current line. */
uint32_t label_callback(struct engine *engine, enum work work, const char *api,
                        JSValueConst function);
/* The same, for a listener on the element that the selector `target` finds. */
uint32_t label_listener(struct engine *engine, enum work work, const char *api,
                        JSValueConst function, const char *target);
/* For the function around a place; with `rest`, for what is left of it from there. */
uint32_t label_function(struct engine *engine, enum work work, const char *api, struct place place,
                        bool rest);
/* Each gives a label like another: with the values that it will be given, or the scope it sees. */
uint32_t label_given(struct engine *engine, uint32_t id, int count, JSValueConst *values);
uint32_t label_in_scope(struct engine *engine, uint32_t id, uint32_t scope);
uint32_t label_script(struct engine *engine, const struct script *script);
/* For work that has no function of the user's. */
uint32_t label_internal(struct engine *engine, enum work work, const char *api, const char *name,
                        struct place place);

/* Where the user wrote a function. The script is NULL for any other. */
struct place place_of_function(struct engine *engine, JSValueConst function);
bool function_is_in_library(struct engine *engine, JSValueConst function);
/* A function's own name, which may be empty. The caller frees it. */
char *function_name(struct engine *engine, JSValueConst function);
