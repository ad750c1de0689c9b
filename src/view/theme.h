/* Styles by role. Every colour is a middle tone, which reads on light and on dark backgrounds. */
#pragma once

#include "trace/event.h"

enum role {
    ROLE_PLAIN,
    ROLE_FAINT,
    ROLE_STRING,
    ROLE_LITERAL,
    ROLE_ERROR,
    ROLE_TICK,
    ROLE_MICROTASK,
    ROLE_TIMER,
    ROLE_IMMEDIATE,
    ROLE_IO,
    ROLE_EVENT,
    ROLE_RENDER,
    ROLE_IDLE,
    ROLE_COUNT,
};

/* A style is a role, with any of these added. */
typedef unsigned cell_style;
enum {
    STYLE_ROLE = 0xFF,
    STYLE_BOLD = 1 << 8,
    STYLE_REVERSE = 1 << 9,
    STYLE_UNDERLINE = 1 << 10,
};

struct colour {
    short of_256; /* -1 for the terminal's own */
    short of_8;
    const char *hex;
};

const struct colour *theme_colour(enum role role);
enum role theme_role_for(enum work work);
/* What stands for a character where only ASCII can be shown. */
char theme_ascii(uint32_t code);
