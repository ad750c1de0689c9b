/*
 * Finds what a statement reads and writes, so that a run can show a value going stale over an
 * await. `total += prices[id]` reads the variable `prices` with the key `id`, and writes `total`.
 */
#pragma once

#include "instrument/outline_walk.h"

/* Adds an access to a site, if the expression is one that can be followed without running it. */
void accesses_add(struct walk *walk, uint32_t site, TSNode node, bool of_contents);
/* If the node being entered is a read by an async function, adds it to its statement. */
void accesses_note_read(struct walk *walk);
/* Whether a call is of a method that changes an array, a Map or a Set. */
bool accesses_is_mutation(const struct walk *walk, TSNode call);
