/* Keys for getting about: jumps, breakpoints, and focusing, scrolling and zooming panes. */
#pragma once

#include "ui/player.h"

/* To the next output, macrotask or breakpoint. */
void moving_jump(struct player *player, enum action action);
/* Asks for a line to break at, or a step to go to. */
void moving_ask_number(struct player *player, enum action action);
void moving_press_in_prompt(struct player *player, int key);
void moving_toggle_breakpoint(struct player *player, struct position position);

/* PANE_COUNT lets go. */
void moving_focus(struct player *player, enum pane pane);
void moving_change_focus(struct player *player, enum action action);
void moving_scroll(struct player *player, enum action action);
void moving_zoom(struct player *player, enum action action);
