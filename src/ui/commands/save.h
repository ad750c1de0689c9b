/* Asks where to save the program, and whether a file that is there may be replaced. */
#pragma once

#include "ui/player.h"

/* Takes a key at its prompt. That ends with REQUEST_SAVE, and the path in `typed`. */
void save_press(struct player *player, int key);
/* The file that e and r go to, or NULL. */
const char *save_current_file(const struct player *player);
/* Makes `typed` that file. The one before it stays protected. */
void save_take_name(struct player *player);
