/*
 * One stage for every program: code on the left, the machine on the right, and a band under both.
 * On a narrow screen the two columns are one. Only sizes follow from the program and the terminal.
 */
#pragma once

#include "view/layout/stage.h"

enum {
    RAIL_COLS = 2 /* kept free to the right of the machine */
};

/* Fills in the places of the scene's stage, for the setting that it has. */
void layout_panes(const struct scene *scene);
