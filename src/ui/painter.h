/* Puts a grid on the current curses screen, which may be a terminal or a recording. */
#pragma once

#include "view/draw/grid.h"

/* Curses writes UTF-8 only in such a locale. Call this before it starts. False if there is none. */
bool painter_choose_locale(void);
void painter_start(bool colour);
void painter_paint(const struct grid *grid);
