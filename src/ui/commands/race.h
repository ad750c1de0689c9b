/* The key that takes a run the other way at its nearest race. */
#pragma once

#include "ui/player.h"

void race_take_other_way(struct player *player, enum action action);
