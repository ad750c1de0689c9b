/* The part of an outline that only values need. None of it acts in a script without scopes. */
#pragma once

#include "instrument/outline_walk.h"

/*
 * Puts the probe of the scope whose body a node is, if it has one that needs it, at an offset.
 * Only the first call for a scope does.
 */
void values_open_scope(struct walk *walk, TSNode body, uint32_t offset);
/* Puts the node being entered, an arrow's expression, in a block if its scope needs one. */
bool values_wrap_arrow(struct walk *walk);
/* Puts the probe of that scope in the block. */
void values_open_arrow(struct walk *walk);
/* Notes what the node being entered writes, reads, or hands on. */
void values_enter(struct walk *walk);
/* The node being left, if it declares a variable, has given it its first value. */
void values_leave(struct walk *walk);
