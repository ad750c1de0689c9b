/*
 * Plays a run with no terminal, for an export. It acts as a viewer who reads each screen and then
 * presses Space, on a simulated clock, and hands every frame to a function.
 */
#pragma once

#include "export/recording.h"

struct pace {
    int frame_ms;
    int moving_presses; /* after so many, it would be too long to watch in motion, or too large */
};

/* The player tells the time of the frame, and whether it is at rest. */
typedef void frame_handler(void *context, const struct player *player, const struct grid *frame);

/* Shows every frame. The player's clock is left at when the last has been read. */
void capture_run(struct player *player, const struct recording *recording, struct pace pace,
                 frame_handler *handler, void *context);
/* Draws the player's screen with the recording's size and preset. */
void capture_frame(struct player *player, const struct recording *recording, struct grid *frame);
/* Adds the panes of that screen as lines of text. */
void capture_panes_text(const struct player *player, const struct grid *frame, struct buf *out);
/* The step at which a preset has most to show, as far as the run is recorded. */
size_t capture_best_step(const struct playback *playback, enum view_preset preset);
