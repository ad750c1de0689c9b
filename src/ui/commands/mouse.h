/* The mouse. A click acts on the hit region under it, in the screen as last drawn. */
#pragma once

#include "ui/player.h"

void mouse_act(struct player *player, enum action action);
/* Scrolls a pane by a notch of the wheel, on any screen that has panes. */
void mouse_scroll(const struct scene *scene, struct view *view, enum pane pane, bool down);
