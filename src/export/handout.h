/* The parts of a handout that a worksheet has too. */
#pragma once

#include "export/recording.h"

/* Calls `add` for each step at which the recording rests. */
void handout_add_each(const struct player *player, const struct recording *recording,
                      void (*add)(const struct scene *, struct buf *), struct buf *out);
/* Adds the table of steps, the explanations, and the screen of the recording's preset. */
void handout_add_run(struct player *player, const struct recording *recording, struct buf *out);
/* Starts a row's cell with the name of its thread, if the run has workers. */
void handout_add_thread(const struct scene *scene, struct buf *out);
