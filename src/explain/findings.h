/* Findings in words. */
#pragma once

#include "playback/playback.h"

/* Adds one sentence. The program's words in it are cut as far as they must be to fit `cols`. */
void finding_say(const struct playback *playback, const struct finding *finding, int cols,
                 struct buf *out);
/* The usual cure, as one sentence. */
const char *finding_cure(const struct finding *finding);
/* Adds both, for a page that has room. */
void finding_say_with_cure(const struct playback *playback, const struct finding *finding,
                           struct buf *out);

/* Adds where a callback spent its time, as in "in buildReport(), from line 8", if known. */
void finding_say_place(const struct trace *trace, size_t callback, struct buf *out);
