/* Going on with a run that was stopped for its time or its length. */
#pragma once

#include "ui/player.h"

/* Runs the program again with a higher limit, to the end of the callback that it had come to. */
void limit_raise(struct player *player);
