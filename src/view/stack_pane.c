/* The call stack, innermost first. After a callback it keeps the deepest stack that was reached. */
#include "explain/names.h"
#include "explain/words.h"
#include "view/panes.h"

static uint32_t top_frame(const struct scene *scene)
{
    const struct step *step = &scene->trace->steps.items[scene->step];
    if (!scene->label)
        return 0;
    return scene->running ? step->frame : step->deepest;
}

static size_t count_frames(const struct scene *scene, enum pane pane)
{
    (void)pane;
    return MAX(trace_depth(scene->trace, top_frame(scene)), scene->label != 0);
}

static void draw_title(const struct scene *scene, enum pane pane, struct pen *pen)
{
    (void)pane;
    pen_text(pen, STYLE_BOLD, _("Call stack"));
    if (!scene->running)
        pen_text(pen, ROLE_PLAIN, _(" · empty"));
}

static void draw_row(const struct scene *scene, struct pen pen, const char *text, bool top)
{
    const cell_style live = style_for_label(scene->trace, scene->label) | (top ? STYLE_BOLD : 0);
    pen.right--;
    pen_text(&pen, live, top && scene->running ? " ▶ " : "   ");
    if (!scene->running)
        pen_right(&pen, ROLE_FAINT, _("returned"));
    pen_text(&pen, scene->running ? live : ROLE_FAINT, text);
}

static void draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                 size_t first)
{
    (void)pane;
    struct buf text = { 0 };
    uint32_t id = top_frame(scene);
    if (!id && scene->label) {
        name_in_list(scene->trace, scene->label, &text);
        draw_row(scene, pen_in(grid, area, 0), buf_text(&text), true);
    }
    for (size_t index = 0; id && index < first + (size_t)area.rows; index++) {
        const struct frame *frame = trace_frame(scene->trace, id);
        id = frame->parent;
        if (index < first)
            continue;
        buf_truncate(&text, 0);
        buf_printf(&text, frame->source ? "%s " : "[%s]", name_of_frame(scene->trace, frame));
        if (frame->source)
            name_position(scene->trace, frame->source, frame->line, &text);
        draw_row(scene, pen_in(grid, area, (int)(index - first)), text.bytes, index == 0);
    }
    buf_free(&text);
}

const struct pane_type stack_pane = { .items = count_frames, .title = draw_title, .draw = draw };
