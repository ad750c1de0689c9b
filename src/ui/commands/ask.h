/* The `w` key: why this order, who wrote this value, and what that call waits for. */
#pragma once

#include "ui/player.h"

void ask_why(struct player *player, enum action action);
void ask_choose(struct player *player, enum action action);
/* Sets the view as the preset's key would, but takes no focus. The why is of the present step. */
void ask_show_preset(struct player *player, enum view_preset preset);
