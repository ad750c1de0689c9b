/* What the two lines of a narration share: a step, and how briefly its callbacks are named. */
#pragma once

#include "playback/playback.h"
#include "trace/world.h"

/* Less than this is not worth a word. */
#define NOTICEABLE_TIME (MILLISECOND / 2)

enum {
    MOST_MENTIONS = 8
};

/* How the entries that a step has added are told. */
enum telling {
    TELL_NAMES,
    TELL_KINDS,
    TELL_TOTALS
};

struct naming {
    bool brief;
    int cols;
    enum telling telling;
    int effects;
    int writes; /* that are told beside other effects */
};

/* A callback as a sentence has named it, so that the screen can give the words its colour. */
struct mention {
    uint32_t label;
    struct buf words; /* owned */
};

struct mentions {
    size_t count;
    struct mention items[MOST_MENTIONS];
};

void mentions_free(struct mentions *mentions);

struct teller {
    const struct playback *playback;
    const struct trace *trace;
    size_t step;
    const struct event *event;
    uint32_t moment;
    size_t callback;
    int cols; /* that the line has */
    struct naming naming;
    struct mentions mentions;
    bool told_finding;
    bool told_writes;
};

/* Each gives a name, which the teller's mentions own. It lasts at least until the next call. */
const char *teller_who(struct teller *teller, uint32_t label);
const char *teller_frame(struct teller *teller, const struct frame *frame);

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
