/*
 * The one loop that reads keys and draws the screen. What is on the screen is a mode: the gallery,
 * a run or a quiz (ui/modes/). A mode gives a table of functions, and never waits by itself.
 *
 *     input_loop_run(&(struct mode){ .press = press, .draw = draw }, &state);
 *
 * Modes nest. After a wrong answer, the quiz's `press` runs the loop again, to show the run.
 */
#pragma once

#include "view/draw/grid.h"

struct keypress {
    int key; /* a character, or an enum key. Never PRESS_NONE or PRESS_RESIZE */
    int64_t now_ms;
    struct rect pointer;      /* where the mouse last acted */
    const struct grid *drawn; /* borrowed: the last screen */
};

/* When a mode wants its next turn even if no key comes, and how it is drawn until then. */
struct wakeup {
    int timeout_ms; /* -1 for never */
    int fd;         /* or as soon as this is readable; -1 for none */
    enum {
        REDRAW_NOW,
        REDRAW_RARELY, /* it only shows progress */
        REDRAW_NEVER,  /* the screen is about to change, so it would flicker */
    } redraw;
};

struct mode {
    bool (*press)(void *state, const struct keypress *press); /* true ends the mode */
    /* Optional, for a mode that changes as time passes. It is called after any key. */
    struct wakeup (*advance)(void *state, int64_t now_ms);
    void (*draw)(void *state, struct grid *grid); /* on a blank grid of the terminal's size */
    bool polls; /* it also ends once no key is waiting; for use in the middle of long work */
};

/* Runs a mode on the open terminal, until a key ends it. */
void input_loop_run(const struct mode *mode, void *state);
