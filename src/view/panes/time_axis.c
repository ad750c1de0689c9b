#include "view/panes/time_axis.h"

#include "explain/words.h"

enum {
    TICK_COLS = 7,
    LABEL_COLS = 8, /* by which the last tick's label may pass the bars */
};

static nanos span_of(const struct time_axis *axis)
{
    return MAX(axis->until - axis->from, MILLISECOND);
}

int time_axis_column(const struct time_axis *axis, nanos time)
{
    const double part =
        (double)(CLAMP(time, axis->from, axis->until) - axis->from) / (double)span_of(axis);
    return axis->area.x + (int)(part * (axis->area.cols - 1) + 0.5);
}

void time_axis_draw(const struct time_axis *axis)
{
    static const int steps[] = { 1, 2, 5 };
    nanos step = MILLISECOND / 10;
    for (nanos i = 0, unit = step; step * axis->area.cols < span_of(axis) * TICK_COLS;
         i++, unit *= i % 3 ? 1 : 10)
        step = unit * steps[i % 3];
    struct rect row = axis->area;
    row.cols += LABEL_COLS;
    for (nanos time = (axis->from + step - 1) / step * step; time <= axis->until; time += step) {
        struct pen pen = pen_in(axis->grid, row, 0);
        SCOPED struct buf text = { 0 };
        /* Elsewhere 1.5 ms reads "1 ms", which here would give two ticks one label. */
        if (time % MILLISECOND)
            buf_printf(&text, "%.10g ms", (double)time / MILLISECOND);
        else
            say_time(&text, time);
        pen.x = time_axis_column(axis, time);
        pen_printf(&pen, ROLE_FAINT, "╷%s", text.bytes);
    }
}

struct pen time_axis_fill(const struct time_axis *axis, int row, cell_style style,
                          const char *glyph, nanos from, nanos until)
{
    struct pen pen = pen_in(axis->grid, axis->area, row);
    pen.x = time_axis_column(axis, from);
    pen.right = MIN(pen.right, MAX(time_axis_column(axis, until), pen.x + 1));
    const struct pen filled = pen;
    pen_fill(&pen, style, glyph, pen.right);
    return filled;
}

bool time_axis_is_brief(const struct time_axis *axis, nanos duration)
{
    return duration * 2 * axis->area.cols < span_of(axis);
}

uint32_t time_axis_drawn(const struct time_axis *axis, int row, nanos time)
{
    const int y = axis->area.y + MIN(row, axis->area.rows - 1);
    return grid_cell(axis->grid, time_axis_column(axis, time), y)->code;
}
