/* The list of the program's files, from which one is chosen to be read. */
#pragma once

#include "view/scene.h"

void files_draw(const struct scene *scene, struct grid *grid, struct rect area);
