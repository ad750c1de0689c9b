/* A curses screen with no terminal. It returns the bytes that a terminal would have been sent. */
#pragma once

#include "view/draw/grid.h"

#include <sys/types.h>

#define OFFSCREEN_TERMINAL "xterm-256color"

struct offscreen {
    void *screen;
    FILE *sent; /* curses writes to a descriptor, so this must be a real file */
    FILE *no_keys;
    off_t taken;
};

/* Close it whether or not it opened. */
bool offscreen_open(struct offscreen *offscreen, int cols, int rows);
void offscreen_paint(struct offscreen *offscreen, const struct grid *grid, struct buf *bytes);
/* Adds what puts a terminal back as it was, with the cursor below a screen of so many rows. */
void offscreen_close(struct offscreen *offscreen, int rows, struct buf *bytes);
