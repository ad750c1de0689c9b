/* The line at the foot of the screen, for typing a breakpoint, a step, a search or a name. */
#pragma once

#include "ui/player.h"

void prompt_begin(struct player *player, enum action action);
void prompt_show(struct player *player);
void prompt_press(struct player *player, int key);
