/* The call stack. It grows up from the floor of its pane, so that a frame stays where it was put.
 */
#include "base/text.h"
#include "explain/names.h"
#include "explain/words.h"
#include "view/panes.h"
#include "view/stage.h"

static uint32_t top_frame(const struct scene *scene)
{
    return scene->running ? scene->trace->steps.items[scene->step].frame : 0;
}

/* A callback is on the stack before any of its statements has run. */
static size_t count_frames(const struct scene *scene, enum pane pane)
{
    (void)pane;
    return MAX(trace_depth(scene->trace, top_frame(scene)), (uint32_t)scene->running);
}

static int cols_wanted(const struct scene *scene)
{
    return survey_entry_cols(&scene->stage->survey);
}

static void draw_title(const struct scene *scene, enum pane pane, struct pen *pen)
{
    (void)pane;
    pen_text(pen, STYLE_BOLD, _("Call stack"));
    if (!scene->running)
        pen_text(pen, ROLE_PLAIN, _(" · empty"));
}

static void draw_frame(const struct scene *scene, uint32_t id, size_t item, struct grid *grid,
                       struct rect row)
{
    const struct frame *frame = trace_frame(scene->trace, id);
    const cell_style colour = style_for_label(scene->trace, scene->label);
    const cell_style style = colour | (item == 0 ? STYLE_REVERSE : 0);
    struct pen pen = pen_in(grid, (struct rect){ row.x + 1, row.y, row.cols - 2, 1 }, 0);
    struct pen blank = pen;
    struct buf text = { 0 };
    pen_fill(&blank, style, " ", blank.right);
    pen.x++;
    if (frame->source)
        name_position(scene->trace, frame->source, frame->line, &text);
    if (text_cols(buf_text(&text)) <= pen_room(&pen) / 2)
        pen_right(&pen, item == 0 ? style : ROLE_FAINT, buf_text(&text));
    buf_truncate(&text, 0);
    if (!id || name_covers_frame(trace_label(scene->trace, scene->label), frame))
        name_briefly(scene->trace, scene->label, pen_room(&pen), &text);
    else
        name_frame(scene->trace, frame, pen_room(&pen), &text);
    const int left = pen.x;
    pen_text(&pen, style, buf_text(&text));
    buf_free(&text);
    grid_add_spot(grid, (struct spot){
                            .kind = frame->parent ? SPOT_ITEM : SPOT_ENTRY,
                            .pane = PANE_STACK,
                            .item = item,
                            .id = trace_callback_event(scene->trace, scene->callback)->entry,
                            .area = row,
                            .words = { left, row.y, MIN(pen.x, pen.right) - left, 1 },
                        });
}

static size_t draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first)
{
    const size_t frames = count_frames(scene, pane);
    const size_t shown = MIN(frames - MIN(first, frames), (size_t)area.rows);
    uint32_t id = top_frame(scene);
    for (size_t item = 0; item < first + shown; item++) {
        const int y = area.y + area.rows - (int)(first + shown - item);
        if (item >= first)
            draw_frame(scene, id, item, grid, (struct rect){ area.x, y, area.cols, 1 });
        id = trace_frame(scene->trace, id)->parent;
    }
    return frames - shown;
}

const struct pane_type stack_pane = {
    .flags = PANE_SELECTS | PANE_SURVEYED,
    .least_cols = 22,
    .growth = 1,
    .cols = cols_wanted,
    .items = count_frames,
    .title = draw_title,
    .draw = draw,
};
