/* The real terminal, through curses. Whatever ends the process, it is left as it was found. */
#pragma once

#include "program/file_watch.h"
#include "ui/keyboard.h"

struct terminal_settings {
    bool utf8;         /* it can show that */
    bool ascii_glyphs; /* lines and marks are drawn in ASCII even so */
    bool mouse;
};

/* Whether standard output is a terminal, and there is a keyboard to read. */
bool terminal_available(void);
/* False when terminfo knows neither this terminal nor xterm. */
bool terminal_open(struct terminal_settings settings);
void terminal_close(void);

/* Makes a grid blank, at the terminal's size. */
void terminal_fit(struct grid *grid);
/* Sends only what has changed. It may reduce the grid to ASCII. */
void terminal_show(struct grid *grid);
/* Waits for a key, for `other` to be readable, or for a time. -1 leaves either of those out. */
int terminal_wait(int other, int timeout_ms);
/* Sets the file whose saving counts as a key, or NULL. It is borrowed. Returns the one before. */
struct file_watch *terminal_watch(struct file_watch *watch);
/* Adds a line that is printed if a signal ends the process. */
void terminal_add_exit_note(const char *line);
/* Hands the terminal to $VISUAL or $EDITOR for a while. False when that failed. */
bool terminal_run_editor(const char *path);
