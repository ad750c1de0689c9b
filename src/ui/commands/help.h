/* The glossary, and the list of keys. */
#pragma once

#include "ui/player.h"

/* Opens the glossary at the words that are on the screen. */
void help_open_glossary(struct player *player);
void help_act(struct player *player, enum action action);
/* Scrolls a panel whose area hides so many rows. False for an action that does not scroll. */
bool help_scroll(struct text_panel *panel, int hidden, struct rect area, enum action action);
/* Explains a grid's words, those from the row `first` down first. The panel borrows `out`. */
struct text_panel help_glossary(const struct grid *grid, int first, struct buf *out);
