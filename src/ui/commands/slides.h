/* The slides before and after an example, and the way through a course with one key. */
#pragma once

#include "ui/player.h"

/* Opens LESSON_BEFORE or LESSON_AFTER at a slide, or at its last. False if it has none. */
bool slides_open(struct player *player, enum lesson_field side, size_t slide);
void slides_act(struct player *player, enum action action);
/* Each goes on from that end of the run: to its slides, or else to another lesson. */
bool slides_follow_run(struct player *player);
void slides_precede_run(struct player *player);
