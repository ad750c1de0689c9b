/*
 * Plays a run or its slides with no terminal, for an export. It acts as a viewer on a simulated
 * clock, who reads each screen and then presses a key: the tour's next, or else Space.
 */
#pragma once

#include "export/recording.h"

struct camera;

/* `player` is NULL for a slide. */
typedef void frame_handler(struct camera *camera, const struct player *player,
                           const struct grid *frame);

/* Takes the frames of one recording. An exporter's own state starts with it. */
struct camera {
    struct recording *recording;
    frame_handler *handler;
    int frame_ms;
    int moving_presses; /* after so many, motion would make it too long or too large */
    int64_t now_ms;     /* of the frame; afterwards, when the last has been read */
    bool is_at_rest;
    int64_t rest_ms;   /* for which it then stays, to be read */
    struct buf marker; /* names the moment that starts with the frame, and is freed after it */
};

/* These four are for an exporter whose state starts with a camera. */
void capture_title(struct recording *recording);
void capture_run(struct player *player, struct recording *recording);
void capture_slides(const struct program *program, enum lesson_field side,
                    struct recording *recording);
void capture_note(const struct program *program, struct recording *recording);

/* How long a screen with these new words must stay. */
int64_t capture_reading_ms(const char *words);
/* Draws the player's screen with the recording's size, and with its preset unless a tour leads. */
void capture_frame(struct player *player, const struct recording *recording, struct grid *frame);
/* Adds the panes of that screen as lines of text. */
void capture_panes_text(const struct player *player, const struct grid *frame, struct buf *out);
/* The step at which a preset has most to show, as far as the run is recorded. */
size_t capture_best_step(const struct playback *playback, enum view_preset preset);
