/* The real terminal, through curses. Whatever ends the process, it is left as it was found. */
#pragma once

#include "source/file_watch.h"
#include "view/grid.h"

/* A key is a character, or one of these. */
enum key {
    PRESS_NONE = -1,
    PRESS_ESCAPE = 27,
    PRESS_UP = 0x110000,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_BACKSPACE,
    PRESS_BACK_TAB,
    PRESS_CLICK, /* these three at terminal_pointer() */
    PRESS_WHEEL_UP,
    PRESS_WHEEL_DOWN,
    PRESS_RESIZE,
    PRESS_PASTE, /* a whole paste, however long */
    PRESS_SAVED, /* the watched file has changed */
};

/* Whether standard output is a terminal, and there is a keyboard to read. */
bool terminal_available(void);
/* False, with the reason in `error`, when this terminal cannot show the screen. */
bool terminal_open(bool utf8, struct buf *error);
void terminal_close(void);

/* Makes a grid blank, at the terminal's size. */
void terminal_fit(struct grid *grid);
/* Sends only what has changed. It may reduce the grid to ASCII. */
void terminal_show(struct grid *grid);
/*
 * Waits for a key, for `other` to be readable (unless it is -1), or for a time (unless it
 * is -1).
 */
int terminal_wait(int other, int timeout_ms);
/* Sets the file whose saving counts as a key, or NULL. It is borrowed. Returns the one before. */
struct file_watch *terminal_watch(struct file_watch *watch);
/* The last paste, until the next begins. */
const struct buf *terminal_paste(void);
/* The cell at which the mouse last acted. */
struct rect terminal_pointer(void);
/* Applies a typed character, a paste or Backspace to a line. False for any other key. */
bool terminal_edit_line(struct buf *line, int key);
/* Hands the terminal to $VISUAL or $EDITOR for a while. False when that failed. */
bool terminal_run_editor(const char *path);
