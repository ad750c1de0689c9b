/* Where the runs of one program on two hosts, or in two orders, first differ. */
#pragma once

#include "playback/playback.h"

enum comparison {
    RUNS_AGREE, /* the same code ran, and printed the same */
    RUNS_DIFFER,
    RUNS_ENDED,
    RUNS_UNKNOWN /* not yet recorded, or past where loopscope stopped a run */
};

/* Compares the callbacks that have a number in two runs, counting those of all threads. */
enum comparison divergence_compare(const struct playback *left, const struct playback *right,
                                   size_t callback);
/* The first callback at which two finished runs differ, or 0. */
size_t divergence_find(const struct playback *left, const struct playback *right);
/* Adds what each of a failing run and a good one does there. */
void divergence_say_failing(const struct playback *failing, const struct playback *good,
                            size_t callback, struct buf *out);
/* Adds a sentence about a callback at which the runs differ. */
void divergence_say(const struct playback *left, const struct playback *right, size_t callback,
                    struct buf *out);
