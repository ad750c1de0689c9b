/*
 * Many frames as one SVG. Most of a screen stays the same, so each piece of text or line is drawn
 * once. A title that shows in frames 0 to 9 is one layer, with the toggles 0 and 10. Pieces with
 * the same toggles share a layer.
 */
#pragma once

#include "base/map.h"
#include "view/draw/grid.h"

enum {
    SVG_FRAME_MS = 66,
    SVG_MOVING_PRESSES = 40
};

struct layer {
    VEC(uint32_t) toggles; /* the frames at which it comes, goes, comes again, and so on */
    struct buf svg;
};

/* Zeroed is empty. */
struct svg_frames {
    VEC(struct layer) layers; /* one for each piece, until it is closed */
    VEC(int64_t) times;       /* at which each frame begins; once closed, also the end */
    struct map pieces;        /* the index of each one's layer, plus one */
    struct grid last;
};

/* A frame that shows nothing new is left out. */
void svg_frames_add(struct svg_frames *frames, const struct grid *frame, int64_t ms);
void svg_frames_close(struct svg_frames *frames, int64_t ms);
void svg_frames_free(struct svg_frames *frames);

bool layer_is_in(const struct layer *layer, size_t frame);
