/* A walkthrough as a file. None needs a terminal, and each gives the same bytes every time. */
#pragma once

#include "ui/player.h"

struct recording {
    int cols;
    int rows;
    double speed;
    bool statements; /* rest at every step, not only after each callback */
};

/* Each starts from the player's step. For all but the picture, the run must be finished. */
bool record_cast(struct player *player, const struct recording *recording, struct buf *out);
bool record_handout(struct player *player, const struct recording *recording, struct buf *out);
bool record_picture(struct player *player, const struct recording *recording, struct buf *out);
