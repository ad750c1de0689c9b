/* A lesson's own words for a step. */
#pragma once

#include "playback/playback.h"

/*
 * Adds the caption of the step's line; at the end of a callback, that of the last captioned line
 * that it has reached. At the start and the end of the run, it adds the lesson's point.
 */
void caption_at(const struct playback *playback, size_t step, struct buf *out);
/* Adds the Markdown of LESSON_BEFORE or LESSON_AFTER, translated. An `intro` ends the first. */
void caption_slides(const struct program *program, enum lesson_field side, struct buf *out);
/* Adds a line's caption, translated. False when it has none. */
bool caption_of_line(const struct program *program, uint32_t line, struct buf *out);
