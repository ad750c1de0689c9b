/* Keys that ask questions of a run: why this order, and what of another host. */
#pragma once

#include "ui/player.h"

void exploring_ask_why(struct player *player, enum action action);
void exploring_press_in_why(struct player *player, int key);
void exploring_switch_host(struct player *player, enum action action);
