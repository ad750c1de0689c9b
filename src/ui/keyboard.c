#include "ui/keyboard.h"

#include "base/system.h"
#include "ui/escapes.h"

#include <curses.h>
#include <limits.h>
#include <sys/ttydefaults.h>

#define PASTE_ENDS "\033[201~"

enum {
    LINE_BYTES = 1000,
    ESCAPE_DELAY_MS = 25,
};

enum {
    BUTTON_LEFT = 0,
    BUTTON_WHEEL_UP = 64,
    BUTTON_WHEEL_DOWN = 65
};

/* A process has one terminal. */
static struct {
    struct escapes escapes;
    struct rect pointer;
    bool pasting;
    struct buf paste; /* owned */
} keyboard;

void keyboard_start(void)
{
    cbreak();
    noecho();
    keypad(stdscr, true);
    nodelay(stdscr, true);
    /* Curses knows only terminfo's mouse format, which under tmux ends at column 223. */
    define_key(NULL, KEY_MOUSE);
    if (!getenv("ESCDELAY"))
        set_escdelay(ESCAPE_DELAY_MS);
}

void keyboard_stop(void)
{
    buf_free(&keyboard.paste);
}

static int key_for_function(wint_t code)
{
    static const int keys[][2] = {
        { KEY_UP, PRESS_UP },
        { KEY_DOWN, PRESS_DOWN },
        { KEY_LEFT, PRESS_LEFT },
        { KEY_RIGHT, PRESS_RIGHT },
        { KEY_PPAGE, PRESS_PAGE_UP },
        { KEY_NPAGE, PRESS_PAGE_DOWN },
        { KEY_HOME, PRESS_HOME },
        { KEY_END, PRESS_END },
        { KEY_BACKSPACE, PRESS_BACKSPACE },
        { KEY_BTAB, PRESS_BACK_TAB },
        { KEY_RESIZE, PRESS_RESIZE },
        { KEY_ENTER, '\n' },
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] == (int)code)
            return keys[i][1];
    }
    return PRESS_NONE;
}

/* Takes what has come of a paste. However slowly it comes, none of it is a key. */
static int read_paste(void)
{
    struct buf *paste = &keyboard.paste;
    const size_t mark_bytes = strlen(PASTE_ENDS);
    for (int byte = getch(); byte != ERR; byte = getch()) {
        if (byte > 0 && byte <= UCHAR_MAX)
            buf_putc(paste, (char)byte);
        if (paste->length >= mark_bytes &&
            str_equal(paste->bytes + paste->length - mark_bytes, PASTE_ENDS)) {
            buf_truncate(paste, paste->length - mark_bytes);
            keyboard.pasting = false;
            return PRESS_PASTE;
        }
    }
    return PRESS_NONE;
}

static int key_for_mouse(void)
{
    const struct escapes *escapes = &keyboard.escapes;
    const int button = escapes->mouse.button;
    keyboard.pointer = (struct rect){ escapes->mouse.col - 1, escapes->mouse.row - 1, 1, 1 };
    return button == BUTTON_LEFT         ? PRESS_CLICK
           : button == BUTTON_WHEEL_UP   ? PRESS_WHEEL_UP
           : button == BUTTON_WHEEL_DOWN ? PRESS_WHEEL_DOWN
                                         : PRESS_NONE;
}

static int key_for_character(int code, int64_t now_ms)
{
    switch (escapes_take(&keyboard.escapes, code, now_ms)) {
    case ESCAPE_IS_KEY:
        return code == '\b' || code == '\x7F' ? PRESS_BACKSPACE : code;
    case ESCAPE_ENDED:
        return key_for_function((wint_t)key_defined(keyboard.escapes.text));
    case ESCAPE_PASTE:
        keyboard.pasting = true;
        buf_truncate(&keyboard.paste, 0);
        break;
    case ESCAPE_MOUSE:
        return key_for_mouse();
    case ESCAPE_TAKEN:
        break;
    }
    return PRESS_NONE;
}

/* Curses has already waited a moment for the rest of a sequence. */
static int key_for_escape(int64_t now_ms)
{
    const int next = getch();
    if (next != ERR)
        ungetch(next);
    const bool is_alone = next == ERR || next == PRESS_ESCAPE || next == KEY_RESIZE;
    escapes_begin(&keyboard.escapes, is_alone, now_ms);
    return is_alone ? PRESS_ESCAPE : PRESS_NONE;
}

/* Some terminals send Alt and an arrow as Esc and the arrow. */
static int key_for_known_sequence(wint_t code)
{
    const bool is_with_alt = keyboard.escapes.state == ESCAPE_BEGUN;
    if (code != KEY_RESIZE)
        keyboard.escapes.state = ESCAPE_NONE;
    return is_with_alt ? PRESS_NONE : key_for_function(code);
}

/* As get_wch. The bytes of an old report of the mouse are not UTF-8. */
static int read_code(wint_t *code, int64_t now_ms)
{
    if (!escapes_want_byte(&keyboard.escapes, now_ms))
        return get_wch(code);
    const int byte = getch();
    *code = (wint_t)byte;
    return byte == ERR ? ERR : byte > UCHAR_MAX ? KEY_CODE_YES : OK;
}

int keyboard_read(void)
{
    const int64_t now_ms = system_time_ms();
    int key = PRESS_NONE;
    while (key == PRESS_NONE && !keyboard.pasting) {
        wint_t code;
        const int kind = read_code(&code, now_ms);
        if (kind == ERR)
            return PRESS_NONE;
        if (kind == KEY_CODE_YES)
            key = key_for_known_sequence(code);
        else if (code == PRESS_ESCAPE)
            key = key_for_escape(now_ms);
        else
            key = key_for_character((int)code, now_ms);
    }
    return key == PRESS_NONE ? read_paste() : key;
}

const struct buf *keyboard_paste(void)
{
    return &keyboard.paste;
}

struct rect keyboard_pointer(void)
{
    return keyboard.pointer;
}

bool keyboard_edit_line(struct buf *line, int key)
{
    if (key >= ' ' && key <= LAST_CHARACTER) {
        text_add_code(line, (uint32_t)key);
    } else if (key == PRESS_PASTE) {
        text_add_squeezed(line, buf_text(&keyboard.paste), keyboard.paste.length, LINE_BYTES);
    } else if (key == CTRL('U')) {
        buf_truncate(line, 0);
    } else if (key == PRESS_BACKSPACE) {
        size_t length = line->length;
        while (length > 0 && (line->bytes[--length] & 0xC0) == 0x80)
            continue;
        buf_truncate(line, length);
    } else {
        return false;
    }
    return true;
}
