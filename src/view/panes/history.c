/* The callbacks that have run, in order, each with the start of what it printed. */
#include "view/layout/pane.h"

static size_t count_callbacks(const struct scene *scene, enum pane pane UNUSED)
{
    return scene->trace->steps.items[scene->step].callback;
}

static int draw_callback(const struct scene *scene, size_t item, struct grid *grid,
                         struct rect area)
{
    const size_t callback = item + 1;
    const uint32_t label = trace_label_id(scene->trace, callback);
    const cell_style colour = scene_style_of(scene, label);
    const bool parts = callback == scene->view->divergence;
    struct pen pen = pen_in(grid, area, 0);
    SCOPED struct buf text = { 0 };
    pen_printf(&pen, parts ? ROLE_ERROR | STYLE_BOLD : ROLE_FAINT, "%s%2zu ", parts ? "≠" : " ",
               callback);
    scene_add_printed(scene, callback, pen_room(&pen) / 3, &text);
    pen_right(&pen, colour | STYLE_BOLD, buf_text(&text));
    buf_truncate(&text, 0);
    name_briefly(scene->trace, label, pen_room(&pen), &text);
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
