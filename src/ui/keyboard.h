/* What the terminal sends, as keys. A whole paste is one key, and so is a press of the mouse. */
#pragma once

#include "view/draw/grid.h"

/* A key is a character, or one of these. */
enum key {
    PRESS_NONE = -1,
    PRESS_ESCAPE = 27,
    LAST_CHARACTER = 0x10FFFF,
    PRESS_UP,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_BACKSPACE,
    PRESS_BACK_TAB,
    PRESS_CLICK, /* these three at keyboard_pointer() */
    PRESS_WHEEL_UP,
    PRESS_WHEEL_DOWN,
    PRESS_RESIZE,
    PRESS_PASTE, /* a whole paste, however long */
    PRESS_SAVED, /* the watched file has changed */
};

/* These two are called while curses has the screen. */
void keyboard_start(void);
void keyboard_stop(void);

/* The next key that has come whole, or PRESS_NONE. It never waits. */
int keyboard_read(void);
/* The last paste, until the next begins. */
const struct buf *keyboard_paste(void);
/* The cell at which the mouse last acted. */
struct rect keyboard_pointer(void);
/* Applies a typed character, a paste or Backspace to a line. False for any other key. */
bool keyboard_edit_line(struct buf *line, int key);
