/* What the program has printed, each line in the colour of the work that printed it. */
#include "explain/words.h"
#include "view/panes.h"

static size_t count_lines(const struct scene *scene, enum pane pane)
{
    (void)pane;
    return world_line_count(scene->trace, scene->moment);
}

static void draw_title(const struct scene *scene, enum pane pane, struct pen *pen)
{
    (void)scene;
    (void)pane;
    pen_text(pen, STYLE_BOLD, _("Console"));
}

static size_t follow(const struct scene *scene)
{
    return count_lines(scene, PANE_CONSOLE);
}

static cell_style style_for_output(const struct trace *trace, uint32_t moment)
{
    const size_t callback = world_running(trace, moment);
    if (trace->events.items[moment].number == STREAM_ERROR)
        return ROLE_ERROR;
    return callback ? style_for_label(trace, trace_callback_event(trace, callback)->label)
                    : ROLE_PLAIN;
}

static void draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                 size_t first)
{
    const size_t lines = count_lines(scene, pane);
    struct buf text = { 0 };
    for (int row = 0; row < area.rows && first + (size_t)row < lines; row++) {
        const uint32_t printed = scene->trace->lines.items[first + (size_t)row].event;
        const bool is_new = printed > scene->news;
        const cell_style style =
            style_for_output(scene->trace, printed) | (is_new ? STYLE_BOLD : 0);
        struct pen pen = pen_in(grid, area, row);
        buf_truncate(&text, 0);
        world_line(scene->trace, first + (size_t)row, scene->moment, &text);
        pen_text(&pen, style, is_new ? " + " : "   ");
        pen_bytes(&pen, style, buf_text(&text), text.length);
    }
    buf_free(&text);
}

const struct pane_type console_pane = {
    .items = count_lines,
    .title = draw_title,
    .follow = follow,
    .draw = draw,
    .gutter_cols = plain_gutter_cols,
};
