/* A run as text or as JSON Lines, one step at a time. docs/trace-format.md describes the JSON. */
#pragma once

#include "playback/playback.h"

/* Each step of JSON has its thread, if the run's first worker starts within so many. */
enum {
    STEPS_READ_AHEAD = 200000
};

/* `step` takes the main thread's playback, and a step of the run. */
struct step_format {
    void (*header)(const struct playback *playback, struct buf *out);
    void (*step)(const struct playback *playback, size_t step, struct buf *out);
};

extern const struct step_format text_format;
extern const struct step_format json_format;

/* Adds any bytes as a JSON string. */
void json_add_string(struct buf *out, const char *text, size_t bytes);
