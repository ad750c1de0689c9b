/*
 * Styles by role, and their colours in the dark and the light theme. A colour has one meaning, and
 * any text has a contrast of 4.5 or more with any background.
 */
#pragma once

#include "trace/event.h"

enum theme {
    THEME_DARK,
    THEME_LIGHT,
    THEME_COUNT
};

enum role {
    ROLE_PLAIN,
    ROLE_FAINT,
    ROLE_LINE, /* for borders, and never for words */
    ROLE_STRING,
    ROLE_ERROR,
    ROLE_TICK,
    ROLE_MICROTASK,
    ROLE_SECOND_CHAIN, /* these two are shades of the microtasks' colour */
    ROLE_THIRD_CHAIN,
    ROLE_TIMER,
    ROLE_IMMEDIATE,
    ROLE_IO,
    ROLE_EVENT,
    ROLE_RENDER,
    ROLE_IDLE,
    ROLE_COUNT,
};

/* A style is a role, with at most one background, and any of the rest. */
typedef unsigned cell_style;
enum {
    STYLE_ROLE = 0x0F,
    STYLE_ON_BAR = 0x10,
    STYLE_RAISED = 0x20,   /* a card, or the running code */
    STYLE_SELECTED = 0x30, /* only for ROLE_PLAIN */
    STYLE_BACKGROUND = 0x30,
    STYLE_BOLD = 0x40,
    STYLE_SOLID = 0x80, /* reverse video: only for the running frame and the word "next" */
};

/* A process has one theme. It is dark unless this is called. */
void theme_use(enum theme theme);
/* Each is one of the 256 colours, so that a terminal and an export look alike. */
int theme_foreground(cell_style style);
int theme_background(cell_style style);
/* One of the 8 colours, or -1 for the terminal's own. */
int theme_basic_colour(enum role role);
/* 0xRRGGBB for one of the 256 colours, from 16 on. */
int theme_rgb(int colour);

enum role theme_role_for(enum work work);
/* Chains count from 1. */
enum role theme_role_for_chain(uint32_t chain);
/* What stands for a character where only ASCII can be shown. */
char theme_ascii(uint32_t code);
