/* Finds where two callbacks have got in each other's way over one value. */
#pragma once

#include "base/buf.h"
#include "trace/state.h"

enum clash_kind {
    CLASH_NONE,
    CLASH_STALE_READ, /* a call read it and awaited, and another callback changed it meanwhile */
    CLASH_OVERWRITE,  /* a call wrote over what a later call of the same function had written */
};

struct clash {
    enum clash_kind kind;
    uint32_t slot;
    uint32_t call;
    uint32_t other_call;       /* for an overwrite */
    const struct event *read;  /* the call's, if that has gone stale */
    const struct event *other; /* the change that came between, or was written over */
    const struct event *write; /* the call's, if it replaces what that change made */
};

/* The first that a callback has shown by a moment. */
struct clash clash_in(const struct trace *trace, size_t callback, uint32_t moment);
/* The first of a run so far; with a slot other than 0, over that slot. */
struct clash clash_first(const struct trace *trace, uint32_t slot, uint32_t moment);

/* One short sentence, in which the program's words are cut to `cols`, and the key for more. */
void clash_say(const struct trace *trace, const struct clash *clash, int cols, struct buf *out);
void clash_say_in_full(const struct trace *trace, const struct clash *clash, struct buf *out);
