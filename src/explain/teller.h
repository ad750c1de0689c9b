/* What the two lines of a narration share: a step, and how briefly its callbacks are named. */
#pragma once

#include "playback/playback.h"
#include "trace/world.h"

struct naming {
    bool brief;
    int cols;
    int effects;
};

struct teller {
    const struct playback *playback;
    const struct trace *trace;
    size_t step;
    const struct event *event;
    uint32_t moment;
    size_t callback;
    struct naming naming;
    struct buf who; /* owned */
};

/* A callback's name, which lasts until the next call. */
const char *teller_who(struct teller *teller, uint32_t label);

/* The file to name with a line: any but the main one, and that too while the step is in another. */
const char *teller_file(const struct teller *teller, uint32_t source);

/* Each of these gives a label, or 0. */
uint32_t teller_current(const struct teller *teller);
uint32_t teller_first_in(const struct teller *teller, enum group group);
/* The work that would get its turn by a time, if the loop could go on. */
uint32_t teller_starved(const struct teller *teller, nanos by);
uint32_t teller_open_handle(const struct teller *teller);

/* Fills a template in from the event that ends the run. */
void teller_say_finish(struct teller *teller, const char *template, struct buf *out);
