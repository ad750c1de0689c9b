/* The glossary, the list of keys, and a lesson's introduction. */
#pragma once

#include "ui/player.h"

/* Opens the glossary at the words that are on the screen. */
void reading_open_glossary(struct player *player, enum action action);
/* Shows the program's introduction, if it has one. */
void reading_open_intro(struct player *player);
void reading_press(struct player *player, int key);
/* Scrolls a panel in an area. False for a key that does not scroll. */
bool reading_scroll(struct text_panel *panel, struct rect area, int key);
/* Adds the meanings of the words in a grid. Those from the row `first` down come first. */
void reading_gloss(const struct grid *grid, int first, struct buf *out);
