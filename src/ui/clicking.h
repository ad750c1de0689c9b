/* A click made on screen: choosing the element, and replaying the run with the click in it. */
#pragma once

#include "ui/player.h"

void clicking_begin(struct player *player, enum action action);
/* Clicks the element that a target names, at the player's step. */
void clicking_click(struct player *player, const char *target);
void clicking_press(struct player *player, int key);
