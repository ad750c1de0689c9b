/* Runs a player on the open terminal, until it has a request. */
#pragma once

#include "ui/player.h"

void play_mode_run(struct player *player);
