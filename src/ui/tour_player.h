/* Takes a player through its tour, by pressing the tour's keys. */
#pragma once

#include "ui/player.h"

/* Goes back to where the tour starts, with the view as it was, and from there to a cue at once. */
void tour_player_seek(struct player *player, size_t cue);
/* Presses the next cue's key. False at the end of the tour. */
bool tour_player_next(struct player *player);
/*
 * Takes a key from the user. In a tour, Space and ← move through it. Any other key leaves it, and
 * then acts as usual, except for Esc.
 */
void tour_player_press(struct player *player, int key);
