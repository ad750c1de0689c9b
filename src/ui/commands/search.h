/* Finding a place in the program: by its text, or in the list of its files. */
#pragma once

#include "ui/player.h"

/* Selects the next line, of any file or of the console, that has the text. "" repeats the last. */
void search_text(struct player *player, const char *text);
void search_list_files(struct player *player, enum action action);
void search_choose_file(struct player *player, enum action action);
