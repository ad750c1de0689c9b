/*
 * Shares the screen out among the panes. Their order is the same for every program:
 *
 *     source    | call stack
 *     variables | queues
 *     console   | waiting
 *     timeline, if it fits
 *
 * On a narrow screen the two columns become one.
 */
#pragma once

#include "view/scene.h"

/* Places the panes of the scene's layout in `body`, unless nothing has changed since last time. */
void arrange_panes(const struct scene *scene, enum arrangement arrangement, struct rect body);
