/*
 * Reads the escape sequences that curses does not know, which it hands over as Esc and then a key
 * for each byte. Those keys must not become commands: Option+Left on a Mac is Esc and `b`.
 *
 * A sequence may arrive in parts, as over a slow connection, so this keeps its place between bytes.
 */
#pragma once

#include "base/mem.h"

enum escape_state {
    ESCAPE_NONE,
    ESCAPE_BEGUN,      /* Esc, with more right behind it */
    ESCAPE_PRESSED,    /* Esc alone, which was taken for the key; `[` or `O` may yet follow */
    ESCAPE_PARAMETERS, /* after Esc and `[` or `O` */
    ESCAPE_OLD_MOUSE,  /* after Esc, `[` and `M`, which three raw bytes follow */
    ESCAPE_STRING,     /* a reply of the terminal's, up to BEL or to Esc and a backslash */
};

enum escape_result {
    ESCAPE_IS_KEY, /* the code is no part of any sequence */
    ESCAPE_TAKEN,  /* it is, and there is nothing to do */
    ESCAPE_ENDED,  /* it has ended the one in `text`, which may be a key that came in parts */
    ESCAPE_PASTE,  /* it has ended the opening mark of a paste */
    ESCAPE_MOUSE,  /* it has ended the report of a press, which is in `mouse` */
};

enum {
    LONGEST_ESCAPE = 32
};

/* Zeroed is outside any sequence. */
struct escapes {
    enum escape_state state;
    int64_t last_ms;
    char text[LONGEST_ESCAPE + 1]; /* so far; cut short if it is longer */
    size_t length;
    struct {
        int button;
        int col; /* these count from 1 */
        int row;
    } mouse;
};

/* Esc has come. `is_alone` says that nothing came with it. */
void escapes_begin(struct escapes *escapes, bool is_alone, int64_t now_ms);
/* Whether the next thing to read is a byte of a sequence. One that has stalled is given up. */
bool escapes_want_byte(struct escapes *escapes, int64_t now_ms);
enum escape_result escapes_take(struct escapes *escapes, int code, int64_t now_ms);
