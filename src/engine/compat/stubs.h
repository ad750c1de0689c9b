/*
 * Gives an object the names that the real host's has, each only when it is first asked for. A
 * hidden link, just above the object in its chain of prototypes, hears of every name that the
 * object lacks, and has assets/common/names.js supply those that are on record.
 */
#pragma once

#include "engine/engine.h"

void stand_ins_init(struct engine *engine);
/* `owner` is the object's name in the record. The object is kept for the rest of the run. */
void stand_ins_defer(struct engine *engine, JSValueConst object, const char *owner);
bool stand_ins_are_deferred(const struct engine *engine, JSValueConst object);
/* Supplies all that an object is still owed, and takes its link away. Any value may be given. */
void stand_ins_settle(struct engine *engine, JSValueConst object);
/* Supplies the globals that a text names, so that a `var` of one finds it there already. */
void stand_ins_settle_named(struct engine *engine, const char *text, size_t size);
/* Consumes a prototype, and gives the next one if it is a link. */
JSValue stand_ins_skip_link(struct engine *engine, JSValue prototype);
/* The first id that is of no class of the engine's own. */
JSClassID stand_ins_class(const struct engine *engine);
