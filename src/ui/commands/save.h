/* Asks where to save the program, and whether a file that is there may be replaced. */
#pragma once

#include "ui/player.h"

/* It ends with REQUEST_SAVE, and the path in `typed`. */
void save_begin(struct player *player);
void save_press(struct player *player, int key);
/* Call before the program takes a new name, so that its old file stays protected. */
void save_leave_file(struct player *player);
