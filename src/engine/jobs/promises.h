/*
 * Follows promises for the promises pane, by reading their state between events. Nothing is
 * attached to them, since even a handler that only watched would mark a rejection as handled.
 */
#pragma once

#include "engine/compat/errors.h"
#include "engine/inspect/inspect.h"
#include "engine/jobs/rejections.h"

struct promises *promises_new(struct vm *vm);
/* Starts to follow a promise, if it is new. `origin` says how it came to be seen. */
void promises_see(struct promises *promises, JSValueConst promise, const char *origin);
/*
 * The chain that a `then` on a promise is a link of, or 0 if promises are no longer followed. Only
 * the first `then` goes on with a chain: `p.then(a); p.then(b)` makes two.
 */
uint32_t promises_continue_chain(struct promises *promises, JSValueConst promise);
/* Starts to follow the promise that such a `then` has made. */
void promises_see_link(struct promises *promises, JSValueConst promise, const char *origin,
                       JSValueConst parent, uint32_t chain);
/* As promises_see, for a promise made at a site, whose text says how. */
void promises_see_at(struct promises *promises, JSValueConst promise, uint32_t site);
/* Records that an entry waits on a promise. */
void promises_note_reaction(struct promises *promises, JSValueConst promise, uint32_t entry);
/* Records those that have settled, or gained a handler, since the last scan. */
void promises_scan(struct promises *promises);

/* The promise that the host's `await` makes of a value. The caller frees it. */
JSValue promises_to_await(struct promises *promises, JSValueConst value);
