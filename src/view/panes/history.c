/* The callbacks that have run, in order, each with what it printed first. */
#include "base/text.h"
#include "explain/names.h"
#include "explain/words.h"
#include "view/layout/pane.h"

static size_t count_callbacks(const struct scene *scene, enum pane pane)
{
    (void)pane;
    return scene->trace->steps.items[scene->step].callback;
}

static void add_printed(const struct scene *scene, size_t callback, int cols, struct buf *out)
{
    const struct trace *trace = scene->trace;
    const struct callback *steps = trace_callback(trace, callback);
    const uint32_t until = trace->steps.items[MIN(steps->end, scene->step)].event;
    const size_t first = world_line_count(trace, trace->steps.items[steps->begin].event);
    struct buf lines = { 0 };
    for (size_t line = first;
         line < world_line_count(trace, until) && lines.length < 4 * (size_t)cols; line++) {
        buf_puts(&lines, line > first ? " · " : "");
        world_line_head(trace, line, until, &lines);
    }
    text_add_clipped(out, buf_text(&lines), cols);
    buf_free(&lines);
}

static size_t draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first)
{
    const size_t count = count_callbacks(scene, pane);
    const size_t shown = MIN(count - first, (size_t)area.rows);
    struct buf text = { 0 };
    area.cols--;
    for (size_t callback = first + 1; callback <= first + shown; callback++) {
        const uint32_t label = trace_callback_event(scene->trace, callback)->label;
        const cell_style colour = scene_style_of(scene, label);
        const bool parts = callback == scene->view->parting;
        struct pen pen = pen_in(grid, area, (int)(callback - first - 1));
        pen_printf(&pen, parts ? ROLE_ERROR | STYLE_BOLD : ROLE_FAINT, "%s%2zu", parts ? "≠" : " ",
                   callback);
        pen.x++;
        buf_truncate(&text, 0);
        add_printed(scene, callback, pen_room(&pen) / 3, &text);
        pen_right(&pen, colour | STYLE_BOLD, buf_text(&text));
        buf_truncate(&text, 0);
        name_briefly(scene->trace, label, pen_room(&pen), &text);
        pen_text(&pen, colour, buf_text(&text));
    }
    buf_free(&text);
    return count - shown;
}

const struct pane_type history_pane = {
    .flags = PANE_SURVEYED | PANE_FOLLOWS_END,
    .title = N_("Has run, and printed"),
    .least_rows = 2,
    .most_rows = 8,
    .weight = 5,
    .items = count_callbacks,
    .draw = draw,
};
