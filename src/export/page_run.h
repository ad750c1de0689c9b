/* A run as the pictures of a web page: one at the recording's size, and a narrow one for phones. */
#pragma once

#include "export/recording.h"

/* Adds the pictures to the recording, and a list item with the words of each stop to `stops`. */
void page_run_add(struct player *player, struct recording *recording, struct buf *stops);
