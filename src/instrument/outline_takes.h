/* "//@ takes 8 ms": a comment that stands for work, and is probed as a statement of its own. */
#pragma once

#include "instrument/outline_walk.h"

/* Keeps such a comment until the next node shows whether a statement can stand there. */
void takes_note_comment(struct walk *walk, TSNode comment);
/* Probes the kept comments at `offset`, in a list of statements. */
void takes_place(struct walk *walk, const struct level *list, uint32_t offset);
/* Handles kept comments that no statement follows. The node is null at the end of the script. */
void takes_flush(struct walk *walk, TSNode node);
