/* The glossary, the list of keys, and a lesson's introduction. */
#pragma once

#include "ui/player.h"

/* Opens the glossary at the words that are on the screen. */
void help_open_glossary(struct player *player);
void help_act(struct player *player, enum action action);
/* Scrolls a panel in an area. False for an action that does not scroll. */
bool help_scroll(struct text_panel *panel, struct rect area, enum action action);
/* Adds the meanings of the words in a grid. Those from the row `first` down come first. */
void help_add_glossary(const struct grid *grid, int first, struct buf *out);
