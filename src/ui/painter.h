/* Puts a grid on the current curses screen, which may be a terminal or a recording. */
#pragma once

#include "view/grid.h"

void painter_start(bool colour);
void painter_paint(const struct grid *grid);
