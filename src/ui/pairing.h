/* Two hosts side by side. The second run is a player of its own, kept at the same callback. */
#pragma once

#include "ui/player.h"

void pairing_begin(struct player *player, enum action action);
/* Goes back to one run. */
void pairing_end(struct player *player);
/* Frees the second run, if there is one. */
void pairing_free(struct player *player);
/* Takes an action while there are two runs. False leaves it to its usual handler. */
bool pairing_intercept(struct player *player, enum action action);
/* How many callbacks the pair has run, or is on its way to. The end counts as one more. */
size_t pairing_place(const struct player *player);
/* Compares as far as both are recorded, marks where they part, and says so in the caption. */
void pairing_compare(struct player *player);
