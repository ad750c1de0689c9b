/*
 * The part of the walk that prepares for hot code. A function or a loop that has been entered many
 * times in one callback goes on in a copy of its body, which has only the probes that move the
 * clock (instrument/costs.h). instrument/probes.c writes the copies:
 *
 *     function add(a, b) { if (isHot) { return a + b; } statement(7); return a + b; }
 */
#pragma once

#include "instrument/outline_walk.h"

/* The node is a function, which has just been added to the outline. */
void hot_begin_function(struct walk *walk);
/* Clears `is_copyable` on the function and loops round the node, if the node cannot be copied. */
void hot_enter_node(struct walk *walk);
/* The node is what its function returns. */
void hot_enter_result(struct walk *walk);
