/* Following one async call past its await. */
#pragma once

#include "ui/player.h"

void following_begin(struct player *player, enum action action);
