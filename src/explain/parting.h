/* Where the runs of one program on two hosts first differ. */
#pragma once

#include "playback/playback.h"

enum likeness {
    ALIKE, /* the same code ran, and printed the same */
    UNLIKE,
    BOTH_OVER,
    NOT_KNOWN /* not yet recorded, or past where loopscope stopped a run */
};

/* Compares the callbacks that have a number in two runs. */
enum likeness parting_compare(const struct trace *left, const struct trace *right, size_t callback);
/* Adds a sentence about a callback that is UNLIKE. */
void parting_say(const struct playback *left, const struct playback *right, size_t callback,
                 struct buf *out);
