/* A click made on screen: choosing the element, and replaying the run with the click in it. */
#pragma once

#include "ui/player.h"

void clicking_begin(struct player *player, int key);
void clicking_press(struct player *player, int key);
