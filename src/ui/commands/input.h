/* What the user gives the program at a prompt: a request, keys for a field, or arguments. */
#pragma once

#include "ui/player.h"

/* Opens the prompt that suits the action and the host. */
void input_ask(struct player *player, enum action action);
void input_press(struct player *player, int key);
/* Replays the run with an input at the player's step. Those made at later steps are dropped. */
void input_send(struct player *player, struct input input);
