/*
 * Many frames as one picture. Little changes from one frame to the next, so each piece is drawn
 * once, on a layer that is shown for as many frames as the piece stays.
 */
#pragma once

#include "base/map.h"
#include "export/reel.h"

extern const struct pace flipbook_pace;

struct layer {
    uint32_t first; /* frame */
    uint32_t end;
    struct buf pieces; /* SVG */
};

struct flip_piece {
    char *svg; /* owned */
    uint32_t first;
};

/* Zeroed is empty. */
struct flipbook {
    VEC(struct layer) layers;    /* whole once it is closed */
    VEC(int64_t) times;          /* at which each frame begins; once closed, also the end */
    VEC(struct flip_piece) open; /* those of the last frame */
};

/* A frame that shows nothing new is left out. */
void flipbook_add(struct flipbook *book, const struct grid *frame, int64_t ms);
void flipbook_close(struct flipbook *book, int64_t ms);
void flipbook_free(struct flipbook *book);
