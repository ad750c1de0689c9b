/* The one table of keys. It feeds dispatch, the help screen and the footer. */
#pragma once

#include "ui/player.h"

enum {
    KEYS_PER_BINDING = 4
};

struct binding {
    int keys[KEYS_PER_BINDING];
    struct key_help help;
    void (*act)(struct player *player, int key);
};

/* Each gives NULL past the last. */
const struct binding *keys_binding_at(size_t index);
const struct key_help *keys_help_at(size_t index);

void keys_press(struct player *player, int key);
