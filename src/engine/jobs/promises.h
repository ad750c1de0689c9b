/*
 * Follows promises for the promises pane, by reading their state between events. Nothing is
 * attached to them, since even a handler that only watched would mark a rejection as handled.
 */
#pragma once

#include "engine/engine.h"

void promises_init(struct engine *engine);
/* Starts to follow a promise, if it is new. `origin` says how it came to be seen. */
void promises_see(struct engine *engine, JSValueConst promise, const char *origin);
/*
 * The chain that a `then` on a promise is a link of, or 0 if promises are no longer followed. Only
 * the first `then` goes on with a chain: `p.then(a); p.then(b)` makes two.
 */
uint32_t promises_continue_chain(struct engine *engine, JSValueConst promise);
/* Starts to follow the promise that such a `then` has made. */
void promises_see_link(struct engine *engine, JSValueConst promise, const char *origin,
                       JSValueConst parent, uint32_t chain);
/* As promises_see, for a promise made at a site, whose text says how. */
void promises_see_at(struct engine *engine, JSValueConst promise, uint32_t site);
/* The same, but only at the next look, since a site may have a better name for it by then. */
void promises_see_rejected(struct engine *engine, JSValueConst promise);
/* The expression at a site that gives a promise, without its arguments, as a text of the trace. */
uint32_t promises_origin_at(struct engine *engine, uint32_t site);
/* Records that an entry waits on a promise. */
void promises_note_reaction(struct engine *engine, JSValueConst promise, uint32_t entry);
/* Records those that have settled, or gained a handler, since the last look. */
void promises_look(struct engine *engine);
