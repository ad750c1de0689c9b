/* The two lines under every step: what has happened, and what comes next and why. */
#pragma once

#include "explain/narrator.h"
#include "playback/orders.h"

struct narration {
    struct buf happened;
    struct buf next;
    struct buf aside;   /* what is simulated, or known to differ; mostly empty */
    struct buf finding; /* likewise */
    struct mentions mentions;
    bool is_note;  /* `happened` tells of something unusual, which a caption must not hide */
    bool is_error; /* `happened` tells of an error or a stop */
    bool cut;      /* a line did not fit even with the shortest names */
};

/* Each line fits `cols`. `next` is right once playback_knows_next is true. */
struct narration narrate(const struct playback *playback, size_t step, int cols);
/* Adds only the first line, which needs nothing of the trace past the step. */
void narrate_happened(const struct playback *playback, size_t step, int cols, struct buf *out);
void narration_free(struct narration *narration);

/* Adds the condition for one branch of a race, in words. */
void narrate_race(struct told_race race, bool unusual, struct buf *out);
/* The same, for a race that a run has met. */
void narrate_choice(const struct trace *trace, const struct event *choice, bool unusual,
                    struct buf *out);
void narrate_note(const struct playback *playback, const struct event *note, struct buf *out);
/* Adds what the user is to do, and when. */
void narrate_input(const struct input *input, struct buf *out);
/* Adds how a run ended, for standard error: where, why, and what to do. */
void narrate_stop(const struct playback *playback, struct buf *out);
