/* The one table of keys. It feeds dispatch, the help screen and the footer. */
#pragma once

#include "ui/player.h"

enum {
    KEYS_PER_BINDING = 4
};

/* One row of the help. */
struct binding {
    struct {
        int key;
        enum action action;
    } keys[KEYS_PER_BINDING];
    struct key_help help;
    void (*act)(struct player *player, enum action action);
};

/* Each gives NULL past the last. */
const struct binding *keys_binding_at(size_t index);
const struct key_help *keys_help_at(size_t index);

enum action keys_action(int key);
void keys_press(struct player *player, int key);
