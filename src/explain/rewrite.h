/*
 * Spells an await, a returned promise or a `finally` out with `then`, for the engine pane:
 *
 *     const user = await load(id);  becomes  Promise.resolve(load(id)).then((awaited) => { …
 */
#pragma once

#include "playback/playback.h"

enum {
    REWRITE_LINES = 5
};

struct rewritten_line {
    const char *before;
    struct buf own; /* the user's code */
    const char *after;
    const char *comment; /* or NULL */
    bool is_running;
};

/* Owns the user's code in its lines. */
struct rewritten {
    uint32_t label; /* of the job that it is about; 0 for none */
    size_t count;
    struct rewritten_line lines[REWRITE_LINES];
};

/* Of the running job, or else of the last to have been queued or run. */
struct rewritten rewrite_at(const struct playback *playback, size_t step);
void rewritten_free(struct rewritten *rewritten);
