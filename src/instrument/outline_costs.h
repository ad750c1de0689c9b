/* The part of the walk that finds which probe pays for each node (instrument/costs.h). */
#pragma once

#include "instrument/outline_walk.h"

/* The node is a statement or the body of an arrow, and its probe has this site. */
void costs_begin_statement(struct walk *walk, uint32_t site);
/* `field` is the node's field name in its parent, or "". */
void costs_enter_node(struct walk *walk, const char *field);
