/* The callbacks that have run, in order, each with the start of what it printed. */
#include "view/layout/pane.h"

static size_t count_callbacks(const struct scene *scene, enum pane pane UNUSED)
{
    return run_callbacks(scene->run, scene->run_step);
}

static int draw_callback(const struct scene *scene, size_t item, struct grid *grid,
                         struct rect area)
{
    const size_t callback = item + 1;
    const struct thread_step begin = run_step(scene->run, run_begin(scene->run, callback));
    const struct scene own = scene_of_thread(scene, begin.thread->trace.thread);
    const uint32_t label = trace_step_event(own.trace, begin.step)->label;
    const cell_style colour = scene_style_of(&own, label);
    const bool parts = callback == scene->view->divergence;
    struct pen pen = pen_in(grid, area, 0);
    SCOPED struct buf text = { 0 };
    pen_printf(&pen, parts ? ROLE_ERROR | STYLE_BOLD : ROLE_FAINT, "%s%2zu ", parts ? "≠" : " ",
               callback);
    scene_add_printed(&own, own.trace->steps.items[begin.step].callback, pen_room(&pen) / 3, &text);
    pen_right(&pen, colour | STYLE_BOLD, buf_text(&text));
    buf_truncate(&text, 0);
    name_briefly(own.trace, label, pen_room(&pen), &text);
    pen_text(&pen, colour, buf_text(&text));
    return 1;
}

const struct pane_type history_pane = {
    .flags = PANE_MEASURED | PANE_FOLLOWS_END,
    .title = N_("Has run, and printed"),
    .least_rows = 2,
    .most_rows = 8,
    .weight = 5,
    .items = count_callbacks,
    .draw_item = draw_callback,
};
