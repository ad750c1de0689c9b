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
uint32_t label_script(struct engine *engine, const struct script *script);
/* For work that has no function of the user's. */
uint32_t label_internal(struct engine *engine, enum work work, const char *api, const char *name,
                        struct place place);

/* Where the user wrote a function. The script is NULL for any other. */
struct place place_of_function(struct engine *engine, JSValueConst function);
