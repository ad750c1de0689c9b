#include "view/draw/theme.h"

enum {
    OWN = -1,
    RED = 1,
    GREEN,
    YELLOW,
    BLUE,
    MAGENTA,
    CYAN
};

static const struct {
    short themed[THEME_COUNT];
    short basic;
} colours[ROLE_COUNT] = {
    [ROLE_PLAIN] = { { 255, 234 }, OWN },          [ROLE_FAINT] = { { 248, 241 }, OWN },
    [ROLE_LINE] = { { 244, 243 }, OWN },           [ROLE_STRING] = { { 187, 238 }, OWN },
    [ROLE_ERROR] = { { 210, 124 }, RED },          [ROLE_TICK] = { { 215, 94 }, RED },
    [ROLE_MICROTASK] = { { 177, 92 }, MAGENTA },   [ROLE_SECOND_CHAIN] = { { 219, 125 }, MAGENTA },
    [ROLE_THIRD_CHAIN] = { { 183, 54 }, MAGENTA }, [ROLE_TIMER] = { { 75, 25 }, BLUE },
    [ROLE_IMMEDIATE] = { { 114, 22 }, GREEN },     [ROLE_IO] = { { 80, 23 }, CYAN },
    [ROLE_EVENT] = { { 221, 58 }, CYAN },          [ROLE_RENDER] = { { 191, 52 }, RED },
    [ROLE_IDLE] = { { 152, 60 }, GREEN },
};

_Static_assert(ROLE_COUNT <= STYLE_ROLE + 1, "a style has four bits for its role");

/* The backgrounds of the screen, a bar, a card and the selection. */
static const short backgrounds[THEME_COUNT][4] = { { 233, 235, 237, 240 }, { 231, 255, 254, 250 } };

static const struct {
    const uint_least32_t *glyphs;
    char ascii;
} ascii_forms[] = {
    { U"─·", '-' },   { U"│╷▌", '|' }, { U"┬┴├┤╭╮╰╯┌┐└┘┼", '+' },
    { U"▶→›▸", '>' }, { U"◀←", '<' },  { U"↓▼▾", 'v' },
    { U"↑▲", '^' },   { U"…", '~' },   { U"●◆•", '*' },
    { U"□○", 'o' },   { U"█■▰", '#' }, { U"✓━", '=' },
    { U"✗×", 'x' },   { U"░▱┄", '.' }, { U"┃≠", '!' },
    { U"↳", '\\' },   { U"ƒ", 'f' },
};

static enum theme theme_in_use;

void theme_use(enum theme theme)
{
    theme_in_use = theme;
}

static int role_colour(cell_style style)
{
    return colours[style & STYLE_ROLE].themed[theme_in_use];
}

int theme_foreground(cell_style style)
{
    return style & STYLE_SOLID ? backgrounds[theme_in_use][0] : role_colour(style);
}

int theme_background(cell_style style)
{
    return style & STYLE_SOLID
               ? role_colour(style)
               : backgrounds[theme_in_use][(style & STYLE_BACKGROUND) / STYLE_ON_BAR];
}

int theme_basic_colour(enum role role)
{
    return colours[role].basic;
}

/* The xterm palette has a cube of six levels, and then 24 greys. */
int theme_rgb(int colour)
{
    enum {
        CUBE = 16,
        GREYS = 232
    };
    static const int levels[] = { 0, 95, 135, 175, 215, 255 };
    if (colour >= GREYS)
        return (8 + 10 * (colour - GREYS)) * 0x010101;
    const int place = colour - CUBE;
    return levels[place / 36] << 16 | levels[place / 6 % 6] << 8 | levels[place % 6];
}

enum role theme_role_for_chain(uint32_t chain)
{
    static const enum role shades[] = { ROLE_MICROTASK, ROLE_SECOND_CHAIN, ROLE_THIRD_CHAIN };
    return shades[(chain - 1) % COUNT_OF(shades)];
}

enum role theme_role_for(enum work work)
{
    static const enum role roles[WORK_COUNT] = {
        [WORK_TICK] = ROLE_TICK,     [WORK_TIMER] = ROLE_TIMER,   [WORK_IMMEDIATE] = ROLE_IMMEDIATE,
        [WORK_IO] = ROLE_IO,         [WORK_CLOSE] = ROLE_IO,      [WORK_HANDLE] = ROLE_IO,
        [WORK_EVENT] = ROLE_EVENT,   [WORK_INPUT] = ROLE_EVENT,   [WORK_TASK] = ROLE_IMMEDIATE,
        [WORK_FRAME] = ROLE_RENDER,  [WORK_RENDER] = ROLE_RENDER, [WORK_IDLE] = ROLE_IDLE,
        [WORK_CONNECTION] = ROLE_IO, [WORK_REQUEST] = ROLE_IO,    [WORK_TYPING] = ROLE_EVENT,
    };
    return work_is_job(work) ? ROLE_MICROTASK : roles[work];
}

char theme_ascii(uint32_t code)
{
    if (code < 0x80)
        return (char)code;
    for (size_t i = 0; i < COUNT_OF(ascii_forms); i++) {
        for (const uint_least32_t *glyph = ascii_forms[i].glyphs; *glyph; glyph++) {
            if (*glyph == code)
                return ascii_forms[i].ascii;
        }
    }
    return '?';
}
