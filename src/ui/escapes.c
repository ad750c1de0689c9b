#include "ui/escapes.h"

#include "base/buf.h"

#include <limits.h>

#define PASTE_BEGINS "\033[200~"
#define MOUSE_REPORT "\033[<"
#define OLD_MOUSE_REPORT "\033[M"

enum {
    ESC = 27,
    /* Alt and a key such as `]` looks like the start of a string, so that gets less time. */
    PATIENCE_MS = 3000,
    STRING_PATIENCE_MS = 250,
    OLD_MOUSE_BYTES = 6,
    DECIMAL = 10,
};

static void add(struct escapes *escapes, int code)
{
    if (escapes->length < LONGEST_ESCAPE)
        escapes->text[escapes->length++] = (char)code;
    escapes->text[escapes->length] = '\0';
}

void escapes_begin(struct escapes *escapes, bool is_alone, int64_t now_ms)
{
    *escapes =
        (struct escapes){ .state = is_alone ? ESCAPE_PRESSED : ESCAPE_BEGUN, .last_ms = now_ms };
    add(escapes, ESC);
}

bool escapes_want_byte(struct escapes *escapes, int64_t now_ms)
{
    const int patience_ms = escapes->state == ESCAPE_STRING ? STRING_PATIENCE_MS : PATIENCE_MS;
    if (now_ms - escapes->last_ms > patience_ms)
        escapes->state = ESCAPE_NONE;
    return escapes->state == ESCAPE_OLD_MOUSE;
}

static enum escape_state state_after_introducer(int code)
{
    if (code == '[' || code == 'O')
        return ESCAPE_PARAMETERS;
    const bool opens_string = code > 0 && code <= CHAR_MAX && strchr("]P_^", code);
    return opens_string ? ESCAPE_STRING : ESCAPE_NONE;
}

/* The button, the column and the row, in decimal. A release ends in `m`. */
static enum escape_result read_mouse(struct escapes *escapes)
{
    int *const numbers[] = { &escapes->mouse.button, &escapes->mouse.col, &escapes->mouse.row };
    char *at = escapes->text + strlen(MOUSE_REPORT) - 1;
    for (size_t i = 0; i < COUNT_OF(numbers) && *at; i++) {
        const long number = strtol(at + 1, &at, DECIMAL);
        *numbers[i] = (int)CLAMP(number, 0, SHRT_MAX);
    }
    return *at == 'M' ? ESCAPE_MOUSE : ESCAPE_TAKEN;
}

static enum escape_result take_old_mouse(struct escapes *escapes)
{
    if (escapes->length < OLD_MOUSE_BYTES)
        return ESCAPE_TAKEN;
    const unsigned char *bytes = (const unsigned char *)escapes->text + strlen(OLD_MOUSE_REPORT);
    escapes->mouse.button = bytes[0] - ' ';
    escapes->mouse.col = bytes[1] - ' ';
    escapes->mouse.row = bytes[2] - ' ';
    escapes->state = ESCAPE_NONE;
    return ESCAPE_MOUSE;
}

/* rxvt ends some keys with `$`, and the Linux console starts some with a second bracket. */
static enum escape_result take_parameter(struct escapes *escapes, int code)
{
    const bool is_parameter = code >= ' ' && code < '@' && code != '$';
    if (is_parameter || str_equal(escapes->text, "\033[["))
        return ESCAPE_TAKEN;
    if (str_equal(escapes->text, OLD_MOUSE_REPORT)) {
        escapes->state = ESCAPE_OLD_MOUSE;
        return ESCAPE_TAKEN;
    }
    escapes->state = ESCAPE_NONE;
    if (str_starts(escapes->text, MOUSE_REPORT))
        return read_mouse(escapes);
    return str_equal(escapes->text, PASTE_BEGINS) ? ESCAPE_PASTE : ESCAPE_ENDED;
}

enum escape_result escapes_take(struct escapes *escapes, int code, int64_t now_ms)
{
    if (escapes->state == ESCAPE_PRESSED && code != '[' && code != 'O')
        escapes->state = ESCAPE_NONE;
    escapes->last_ms = now_ms;
    add(escapes, code);
    switch (escapes->state) {
    case ESCAPE_BEGUN:
    case ESCAPE_PRESSED:
        escapes->state = state_after_introducer(code);
        return ESCAPE_TAKEN;
    case ESCAPE_PARAMETERS:
        return take_parameter(escapes, code);
    case ESCAPE_OLD_MOUSE:
        return take_old_mouse(escapes);
    case ESCAPE_STRING:
        escapes->state = code == '\a' ? ESCAPE_NONE : ESCAPE_STRING;
        return ESCAPE_TAKEN;
    case ESCAPE_NONE:
        break;
    }
    return ESCAPE_IS_KEY;
}
