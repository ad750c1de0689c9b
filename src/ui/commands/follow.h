/* Following one async call past its await. */
#pragma once

#include "ui/player.h"

void follow_call(struct player *player, enum action action);
