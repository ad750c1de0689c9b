/* Other hosts: in place of this one, or beside it, in a second player at the same callback. */
#pragma once

#include "ui/player.h"

void pair_switch_host(struct player *player, enum action action);
void pair_begin(struct player *player, enum action action);
/* Goes back to one run. */
void pair_end(struct player *player);
/* Takes an action while there are two runs. False leaves it to its usual command. */
bool pair_intercept(struct player *player, enum action action);
