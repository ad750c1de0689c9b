/* Finding a place in the program: by its text, or in the list of its files. */
#pragma once

#include "ui/player.h"

/* Selects the next line, of any file or of the console, that has the text. "" repeats the last. */
void finding_search(struct player *player, const char *text);
void finding_list_files(struct player *player, enum action action);
void finding_press_in_files(struct player *player, int key);
