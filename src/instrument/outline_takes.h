/* "//@ takes 8 ms": a comment that stands for work, and is probed as a statement of its own. */
#pragma once

#include "instrument/outline_walk.h"

/* Keeps such a comment until the next node shows whether a statement can stand there. */
void takes_note_comment(struct walk *walk, TSNode comment);
/* Probes those that are kept, in a list of statements. They go at `offset`. */
void takes_place(struct walk *walk, const struct level *list, uint32_t offset);
/* For any other node, or a null one at the end of the script. */
void takes_settle(struct walk *walk, TSNode node);
