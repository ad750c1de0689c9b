/* Keys that ask questions of a run: why this order, and what of another host. */
#pragma once

#include "ui/player.h"

/* What --view can ask for. */
enum sight {
    SIGHT_QUEUES,
    SIGHT_TIMELINE,
    SIGHT_CALLS,
    SIGHT_VARIABLES,
    SIGHT_PROMISES,
    SIGHT_ENGINE,
    SIGHT_WHY,
    SIGHT_COUNT
};

/* Sets the view as the sight's key would, but takes no focus. The why is of the present step. */
void exploring_show(struct player *player, enum sight sight);
void exploring_ask_why(struct player *player, enum action action);
void exploring_press_in_why(struct player *player, int key);
void exploring_switch_host(struct player *player, enum action action);
/* For a pane that has a key, and takes no focus. */
void exploring_toggle_pane(struct player *player, enum pane pane);
void exploring_toggle_variables(struct player *player);
/* Opens or closes the selected variable. False when none is selected. */
bool exploring_open_object(struct player *player);
void exploring_show_calls(struct player *player, bool shown);
