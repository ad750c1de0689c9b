/* Keys for getting about: jumps, breakpoints, and focusing, scrolling and zooming panes. */
#pragma once

#include "ui/player.h"

/* To the next output, macrotask, callback with code of the user's own, or breakpoint. */
void moving_jump(struct player *player, enum action action);
void moving_toggle_breakpoint(struct player *player, struct position position);

/* PANE_COUNT lets go. */
void moving_focus(struct player *player, enum pane pane);
void moving_change_focus(struct player *player, enum action action);
void moving_scroll(struct player *player, enum action action);
void moving_zoom(struct player *player, enum action action);

/*
 * A seeker's search for the first step at which something holds. `sought` is the first that has not
 * been looked at. A search that finds nothing ends the run.
 */
bool moving_seek_until(struct player *player, size_t *found,
                       bool (*stops)(const struct player *, size_t step));
