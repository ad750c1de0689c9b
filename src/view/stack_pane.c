/* The call stack. It grows up from the floor of its pane, so that a frame stays where it was put.
 */
#include "base/text.h"
#include "explain/chains.h"
#include "explain/names.h"
#include "explain/words.h"
#include "view/panes.h"
#include "view/stage.h"

enum {
    SHORTEST_AWAITER = 10
};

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

static uint32_t scope_of(const struct scene *scene, enum pane pane, size_t item)
{
    (void)pane;
    uint32_t id = top_frame(scene);
    while (item--)
        id = trace_frame(scene->trace, id)->parent;
    return id ? trace_frame(scene->trace, id)->scope
              : trace_label(scene->trace, scene->label)->scope;
}

static int cols_wanted(const struct scene *scene)
{
    return survey_entry_cols(&scene->stage->survey);
}

/* A call that has resumed has nothing beneath it on the stack, so the title says who awaits it. */
static void draw_awaiters(const struct scene *scene, struct pen *pen)
{
    const struct trace *trace = scene->trace;
    const uint32_t call = state_resumed_by(trace, scene->label);
    struct chain chain = chain_as_told(trace, state_chain(trace, call, scene->moment));
    if (chain.count < 2)
        return;
    struct buf names = { 0 };
    const bool is_roomy = pen_room(pen) - text_cols(_(" · awaited by ")) >= SHORTEST_AWAITER;
    const char *words = is_roomy ? _(" · awaited by ") : _(" · for ");
    const int cols = pen_room(pen) - text_cols(words) - 1;
    chain.count--;
    chain_name(trace, &chain, SMALLEST_COLS, &names);
    if (text_cols(buf_text(&names)) > cols) {
        buf_truncate(&names, 0);
        name_call(trace, chain.holders[chain.count - 1], cols, &names);
    }
    pen_text(pen, ROLE_PLAIN, words);
    pen_text(pen, ROLE_MICROTASK, buf_text(&names));
    buf_free(&names);
}

static void draw_title(const struct scene *scene, enum pane pane, struct pen *pen)
{
    (void)pane;
    pen_text(pen, STYLE_BOLD, _("Call stack"));
    if (!scene->running)
        pen_text(pen, ROLE_PLAIN, _(" · empty"));
    else
        draw_awaiters(scene, pen);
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
    .scope = scope_of,
    .title = draw_title,
    .draw = draw,
};
