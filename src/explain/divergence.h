/* Where the runs of one program on two hosts first differ. */
#pragma once

#include "playback/playback.h"

enum comparison {
    RUNS_AGREE, /* the same code ran, and printed the same */
    RUNS_DIFFER,
    RUNS_ENDED,
    RUNS_UNKNOWN /* not yet recorded, or past where loopscope stopped a run */
};

/* Compares the callbacks that have a number in two runs. */
enum comparison divergence_compare(const struct trace *left, const struct trace *right,
                                   size_t callback);
/* Adds a sentence about a callback at which the runs differ. */
void divergence_say(const struct playback *left, const struct playback *right, size_t callback,
                    struct buf *out);
