/* Moving through a run: by steps, by jumps, to breakpoints, and by autoplay. */
#pragma once

#include "ui/player.h"

void move_next(struct player *player, enum action action);
/* One callback back, one step either way, or to either end. */
void move_to(struct player *player, enum action action);
/* To the next output, macrotask, callback with code of the user's own, or breakpoint. */
void move_jump(struct player *player, enum action action);
void move_toggle_breakpoint(struct player *player, struct position position);
void move_toggle_autoplay(struct player *player, enum action action);
void move_change_pace(struct player *player, enum action action);
void move_toggle_vote(struct player *player, enum action action);
