/*
 * Finds where two callbacks get in each other's way over one value. If two calls of this overlap,
 * the second loses the first one's update:
 *
 *     const old = total;  await save();  total = old + 1;
 */
#pragma once

#include "base/buf.h"
#include "trace/state.h"

enum conflict_kind {
    CONFLICT_NONE,
    CONFLICT_STALE_READ, /* a call read it and awaited, and another callback changed it meanwhile */
    CONFLICT_OVERWRITE,  /* a call wrote over what a later call of the same function had written */
};

struct conflict {
    enum conflict_kind kind;
    uint32_t slot;
    uint32_t call;
    uint32_t other_call;       /* for an overwrite */
    const struct event *read;  /* the call's, if that has gone stale */
    const struct event *other; /* the change that came between, or was written over */
    const struct event *write; /* the call's, if it replaces what that change made */
};

/* The first in a callback, up to an event. */
struct conflict conflict_in(const struct trace *trace, size_t callback, uint32_t event_index);
/* The first of a run so far; with a slot other than 0, over that slot. */
struct conflict conflict_first(const struct trace *trace, uint32_t slot, uint32_t event_index);

/* One short sentence, in which the program's words are cut to `cols`, and the key for more. */
void conflict_say(const struct trace *trace, const struct conflict *conflict, int cols,
                  struct buf *out);
void conflict_say_in_full(const struct trace *trace, const struct conflict *conflict,
                          struct buf *out);
