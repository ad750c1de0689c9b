/* The scale of a chart: which column stands for which time. */
#pragma once

#include "view/draw/grid.h"

struct time_axis {
    struct grid *grid;
    struct rect area; /* of the bars */
    nanos from;
    nanos until;
};

int time_axis_column(const struct time_axis *axis, nanos time);
/* Draws the ticks and their times, on the first row. */
void time_axis_draw(const struct time_axis *axis);
/* Fills the columns between two times, and at least one. Returns a pen on just those. */
struct pen time_axis_fill(const struct time_axis *axis, int row, cell_style style,
                          const char *glyph, nanos from, nanos until);
/* Whether a stretch of time is less than half a column. */
bool time_axis_is_brief(const struct time_axis *axis, nanos duration);
/* The character that has been drawn at a time. */
uint32_t time_axis_drawn(const struct time_axis *axis, int row, nanos time);
