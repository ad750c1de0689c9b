/* Showing, focusing, scrolling and zooming panes. */
#pragma once

#include "ui/player.h"

/* PANE_COUNT takes the focus away. */
void panes_focus(struct player *player, enum pane pane);
void panes_change_focus(struct player *player, enum action action);
void panes_scroll(struct player *player, enum action action);
void panes_zoom(struct player *player, enum action action);
void panes_toggle(struct player *player, enum action action);
void panes_show_calls(struct player *player, bool shown);
/* Opens or closes the selected variable. False when none is selected. */
bool panes_open_object(struct player *player);
