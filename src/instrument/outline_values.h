/*
 * The part of the walk that lets a run show variables. Each scope gets a probe at its start, and
 * each write gets one round it, such as `n = 1` or `list.push(x)`. It acts only if there are
 * scopes.
 */
#pragma once

#include "instrument/outline_walk.h"

/* If the node is the body of a scope that needs a probe and has none yet, puts one at `offset`. */
void values_open_scope(struct walk *walk, TSNode body, uint32_t offset);
/* Puts the node being entered, an arrow's expression, in a block if its scope needs one. */
bool values_wrap_arrow(struct walk *walk);
/* Puts the probe of that scope in the block. */
void values_open_arrow(struct walk *walk);
/* Notes what the node being entered writes, reads or passes on. */
void values_enter(struct walk *walk);
/* If the node being left declares a variable, probes its first value. */
void values_leave(struct walk *walk);
