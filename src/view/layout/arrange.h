/*
 * One stage for every program: code on the left, the machine on the right, and a band under both.
 * On a narrow screen the two columns are one. Only sizes follow from the program and the terminal.
 */
#pragma once

#include "view/scene.h"

/* Places the panes of the scene's layout in `body`, unless nothing has changed since last time. */
void arrange_panes(const struct scene *scene, enum arrangement arrangement, struct rect body);
