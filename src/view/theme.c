#include "view/theme.h"

enum {
    OWN = -1,
    RED = 1,
    GREEN,
    YELLOW,
    BLUE,
    MAGENTA,
    CYAN
};

static const struct colour colours[ROLE_COUNT] = {
    [ROLE_PLAIN] = { OWN, OWN, "#e4e4e4" },         [ROLE_FAINT] = { 244, OWN, "#8a8a8a" },
    [ROLE_STRING] = { 65, OWN, "#9cb88f" },         [ROLE_LITERAL] = { 67, OWN, "#8fb0d0" },
    [ROLE_ERROR] = { 196, RED, "#ff6b6b" },         [ROLE_TICK] = { 166, RED, "#ff9648" },
    [ROLE_MICROTASK] = { 134, MAGENTA, "#cf8fff" }, [ROLE_TIMER] = { 32, BLUE, "#4db5ff" },
    [ROLE_IMMEDIATE] = { 28, GREEN, "#58cf62" },    [ROLE_IO] = { 30, CYAN, "#3fc8c8" },
    [ROLE_EVENT] = { 136, CYAN, "#e0b93c" },        [ROLE_RENDER] = { 162, RED, "#ff6fb5" },
    [ROLE_IDLE] = { 64, GREEN, "#a3c44a" },
};

static const struct {
    const uint_least32_t *glyphs;
    char ascii;
} stand_ins[] = {
    { U"─·–╴╶", '-' }, { U"│╷╵▏", '|' }, { U"┬┴├┤╭╮╰╯┌┐└┘┼", '+' },
    { U"▶→›", '>' },   { U"◀←", '<' },   { U"↓▼", 'v' },
    { U"↑▲", '^' },    { U"…", '~' },    { U"●◆", '*' },
    { U"○□◇", 'o' },   { U"█■▪▰", '#' }, { U"✓━", '=' },
    { U"✗", 'x' },     { U"░▱┄", '.' },  { U"┃▌≠", '!' },
    { U"↳", '\\' },    { U"ƒ", 'f' },    { U"▸", '>' },
    { U"▾", 'v' },
};

const struct colour *theme_colour(enum role role)
{
    return &colours[role];
}

enum role theme_role_for(enum work work)
{
    static const enum role roles[WORK_COUNT] = {
        [WORK_TICK] = ROLE_TICK,    [WORK_TIMER] = ROLE_TIMER,   [WORK_IMMEDIATE] = ROLE_IMMEDIATE,
        [WORK_IO] = ROLE_IO,        [WORK_CLOSE] = ROLE_IO,      [WORK_HANDLE] = ROLE_IO,
        [WORK_EVENT] = ROLE_EVENT,  [WORK_INPUT] = ROLE_EVENT,   [WORK_TASK] = ROLE_IMMEDIATE,
        [WORK_FRAME] = ROLE_RENDER, [WORK_RENDER] = ROLE_RENDER, [WORK_IDLE] = ROLE_IDLE,
    };
    return work_is_job(work) ? ROLE_MICROTASK : roles[work];
}

char theme_ascii(uint32_t code)
{
    if (code < 0x80)
        return (char)code;
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++) {
        for (const uint_least32_t *glyph = stand_ins[i].glyphs; *glyph; glyph++) {
            if (*glyph == code)
                return stand_ins[i].ascii;
        }
    }
    return '?';
}
