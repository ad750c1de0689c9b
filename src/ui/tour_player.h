/* Takes a player through its tour, by pressing the tour's keys. */
#pragma once

#include "ui/player.h"

/* Goes back to where the tour starts, with the view as it was, and from there to a cue. */
void tour_player_seek(struct player *player, size_t cue);
/* Goes on towards that cue, as far as the run has been read. False if it has pressed nothing. */
bool tour_player_catch_up(struct player *player);
/* Presses the next cue's key. False at the end of the tour. */
bool tour_player_next(struct player *player);
/*
 * Takes a key from the user. In a tour, Space and ← move through it. Esc leaves it, and so
 * does any other key that moves the run or changes the view.
 */
void tour_player_press(struct player *player, int key);
