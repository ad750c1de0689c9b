/* Reads the text of a tour. */
#pragma once

#include "ui/tour.h"

/* `line` is where the text starts in the named file. False says why in `error`. Free it either way.
 */
bool tour_parse(struct tour *tour, const char *text, const char *name, uint32_t line,
                struct buf *error);
