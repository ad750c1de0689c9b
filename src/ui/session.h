/* Runs a player on the open terminal, until the user quits. */
#pragma once

#include "ui/player.h"

void session_run(struct player *player);
