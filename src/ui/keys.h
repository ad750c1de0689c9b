/* Finds the action for a key, and hands it to its command or to the open overlay. */
#pragma once

#include "ui/player.h"

enum {
    KEYS_PER_BINDING = 3
};

/* A row of ACTIONS, in ui/actions.h. */
struct binding {
    int keys[KEYS_PER_BINDING];
    void (*act)(struct player *player, enum action action);
};

extern const struct binding key_bindings[ACTION_COUNT];

enum action keys_action(int key);
/* Whether a key does something, and stays within the run at the pace of the presses. */
bool keys_suit_a_tour(int key);
void keys_press(struct player *player, int key);
