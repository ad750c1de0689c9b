/* The parts of a handout that a worksheet has too. */
#pragma once

#include "export/recording.h"

/* Calls `add` for each step at which the recording rests. */
void handout_add_each(const struct player *player, const struct recording *recording,
                      void (*add)(const struct scene *, struct buf *), struct buf *out);
/* Adds the table of steps, the explanations, and the screen of the recording's preset. */
void handout_add_run(struct player *player, const struct recording *recording, struct buf *out);
