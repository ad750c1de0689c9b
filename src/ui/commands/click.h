/* A click made on screen: choosing the element, and replaying the run with the click in it. */
#pragma once

#include "ui/player.h"

void click_begin(struct player *player, enum action action);
/* Clicks the element that a target names, at the player's step. */
void click_element(struct player *player, const char *target);
void click_choose(struct player *player, enum action action);
