/*
 * The state of one narration. A sentence must fit its line, so narrate.c writes it again and again
 * with a shorter `naming`: "queued tick() as a tick", then "queued a tick". The narrator also notes
 * which callbacks it has named, so that the screen can colour them.
 */
#pragma once

#include "playback/playback.h"
#include "trace/world.h"

/* Less than this is not worth a word. */
#define NOTICEABLE_TIME (MILLISECOND / 2)

enum {
    MOST_MENTIONS = 8
};

/* How the entries that a step has added are listed. */
enum list_style {
    LIST_NAMES,
    LIST_KINDS,
    LIST_TOTALS
};

struct naming {
    bool brief;
    int cols;
    enum list_style listed;
    int effects;
    int writes; /* the most that are listed beside other effects */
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

struct narrator {
    const struct playback *playback;
    const struct trace *trace;
    size_t step;
    const struct event *event;
    uint32_t event_index;
    size_t callback;
    uint32_t label; /* of that callback, or 0 */
    int cols;       /* that the line has */
    struct naming naming;
    struct mentions mentions;
    bool folds; /* tells of a stretch of the runtime's own callbacks as one */
    bool told_writes;
};

struct narrator narrator_at(const struct playback *playback, size_t step);
/* Whether the run has had a worker by its step. */
bool narrator_has_threads(const struct narrator *narrator);

/* Each gives a name, which the narrator's mentions own. It lasts at least until the next call. */
const char *narrator_who(struct narrator *narrator, uint32_t label);
/* The same for the callback of a BEGIN, with the request that it works for. */
const char *narrator_callback(struct narrator *narrator, const struct event *begin);
const char *narrator_frame(struct narrator *narrator, const struct frame *frame);

/* The file to name with a line: any but the main one, and that too while the step is in another. */
const char *narrator_file(const struct narrator *narrator, uint32_t source);

/* Each of these gives a label, or 0. */
uint32_t narrator_first_in(const struct narrator *narrator, enum group group);
/* The work that would get its turn by a time, if the loop could go on. */
uint32_t narrator_starved(const struct narrator *narrator, nanos by);

/* Fills a template in from the event that ends the run. */
void narrator_say_finish(struct narrator *narrator, const char *template, struct buf *out);

/* effects.c */
/*
 * Adds what has happened between an event and the narrator's step. The thread was `blocked` for
 * some of that time. A short naming leaves out what matters least. False if nothing happened.
 */
bool effects_tell(struct narrator *narrator, uint32_t after, nanos blocked, struct buf *out);
