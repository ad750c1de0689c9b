/*
 * Gives an object the names that the real host's has, each only when it is first asked for.
 *
 * A hidden link stands just above the object in its chain of prototypes. A read of `window.caches`
 * finds nothing on the window, and so reaches the link. That has assets/common/names.js supply a
 * stub, as the name is on record.
 */
#pragma once

#include "engine/vm/vm.h"

struct stubs *stubs_new(struct vm *vm);

/* `owner` is the object's name in the record. The object is kept for the rest of the run. */
void stubs_defer(struct stubs *stubs, JSValueConst object, const char *owner);
bool stubs_are_deferred(const struct stubs *stubs, JSValueConst object);
/* Supplies all that an object is still owed, and takes its link away. Any value may be given. */
void stubs_supply_all(struct stubs *stubs, JSValueConst object);
/* Supplies the globals that a text names, so that a `var` of one finds it there already. */
void stubs_supply_named(struct stubs *stubs, const char *text, size_t size);
/* Consumes a prototype, and gives the next one if it is a link. */
JSValue stubs_skip_link(struct stubs *stubs, JSValue prototype);
/* The first id that is of no class of the engine's own. */
JSClassID stubs_class(const struct stubs *stubs);
