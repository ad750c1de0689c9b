/* Keys for getting about: jumps, breakpoints, and focusing, scrolling and zooming panes. */
#pragma once

#include "ui/player.h"

/* By key: to the next output (n), macrotask (m) or breakpoint (Enter). */
void moving_jump(struct player *player, int key);
/* By key: asks for a line to break at (b), or a step to go to (g). */
void moving_ask_number(struct player *player, int key);
void moving_press_in_prompt(struct player *player, int key);

void moving_change_focus(struct player *player, int key);
void moving_scroll(struct player *player, int key);
void moving_zoom(struct player *player, int key);
