/* The call stack. It grows up from the bottom of its box, so a frame stays where it was put. */
#include "explain/await_paths.h"
#include "view/layout/pane.h"

enum {
    MOST_ROWS_WANTED = 6,
    FRAME_COLS = 10, /* for the border, the margins and the line */
};

static uint32_t top_frame(const struct scene *scene)
{
    return scene->on_stack ? world_top_frame(scene->trace, scene->step) : 0;
}

/* A callback is on the stack before any of its statements has run. */
static size_t count_frames(const struct scene *scene, enum pane pane UNUSED)
{
    return MAX(trace_depth(scene->trace, top_frame(scene)), (uint32_t)scene->on_stack);
}

static uint32_t scope_of(const struct scene *scene, enum pane pane UNUSED, size_t item)
{
    uint32_t id = top_frame(scene);
    while (item--)
        id = trace_frame(scene->trace, id)->parent;
    return id ? trace_frame(scene->trace, id)->scope
              : trace_label(scene->trace, scene->label)->scope;
}

static struct share rows_wanted(const struct scene *scene, int cols UNUSED)
{
    const int rows = MIN(scene->layout->extents.peaks[PANE_STACK], MOST_ROWS_WANTED);
    return (struct share){ .want = rows, .most = rows + 1 };
}

static int cols_wanted(const struct scene *scene)
{
    return scene->layout->extents.name_cols + FRAME_COLS;
}

static void word_heading(const struct scene *scene, struct heading *heading)
{
    static const char *const origins[LANE_COUNT] = {
        [LANE_TICK] = N_("from nextTick"),
        [LANE_MICROTASK] = N_("from Microtasks"),
        [LANE_RENDER] = N_("from render"),
        [LANE_IDLE] = N_("from idle"),
    };
    const struct event *origin = scene_origin(scene);
    const struct label *label = trace_label(scene->trace, scene->label);
    const char *words = count_frames(scene, PANE_STACK) > 1 ? N_("only the top runs") : "";
    if (!scene->on_stack)
        words = N_("empty");
    else if (world_stretch_at(scene->trace, scene->step))
        words = N_("none of your code");
    else if (label->internal && label->work == WORK_RENDER)
        words = N_("no JavaScript runs");
    else if (scene_is_in_frame(scene))
        words = origins[LANE_RENDER];
    else if (origin && origins[origin->lane])
        words = origins[origin->lane];
    else if (origin && !scene->in_browser && scene->layout->places[PANE_RING].rows)
        words = N_("from {what}");
    else if (origin)
        words = N_("from Macrotasks");
    if (scene->layout->params.workers && !scene->layout->params.has_two_machines) {
        buf_puts(&heading->subtitle, " · ");
        thread_name(scene->trace->thread, &heading->subtitle);
    }
    say(&heading->remark, words, .what = origin ? lane_name(origin->lane) : "");
}

/* A call that has resumed has nothing beneath it on the stack, so the bottom says who awaits it. */
static void draw_awaiters(const struct scene *scene, struct pen bottom)
{
    const struct trace *trace = scene->trace;
    const uint32_t call = state_resumed_by(trace, scene->label);
    struct await_path path =
        await_path_trimmed(trace, state_await_path(trace, call, scene->event_index));
    if (path.count < 2)
        return;
    SCOPED struct buf names = { 0 };
    SCOPED struct buf words = { 0 };
    path.count--;
    await_path_name(trace, &path, pen_room(&bottom) - text_cols(_("awaited by {who} ")) + 4,
                    &names);
    say(&words, N_("awaited by {who} "), .who = buf_text(&names));
    draw_remark(&bottom, words.bytes);
}

static void name_own_frame(const struct scene *scene, uint32_t id, int cols, struct buf *out)
{
    const struct frame *frame = trace_frame(scene->trace, id);
    if (!frame->parent)
        scene_add_chain_letter(scene, scene->label, out);
    cols -= text_cols(buf_text(out));
    const uint32_t stretch = world_stretch_at(scene->trace, scene->step);
    SCOPED struct buf request = { 0 };
    if (!frame->parent && !stretch)
        name_request(scene->trace, trace_callback_event(scene->trace, scene->callback), &request);
    cols -= MIN(text_cols(buf_text(&request)), cols / 2);
    if (stretch)
        say(out, N_("Node's own ×{n}"), .n = stretch);
    else if (!id || name_covers_frame(trace_label(scene->trace, scene->label), frame))
        name_briefly(scene->trace, scene->label, cols, out);
    else
        name_frame(scene->trace, frame, cols, out);
    buf_puts(out, buf_text(&request));
}

static void draw_frame(const struct scene *scene, uint32_t id, size_t item, struct grid *grid,
                       struct rect row)
{
    const struct frame *frame = trace_frame(scene->trace, id);
    const struct label *label = trace_label(scene->trace, scene->label);
    const cell_style style = scene_style_of(scene, scene->label) |
                             (item == 0 && !scene->aside ? STYLE_SOLID | STYLE_BOLD : STYLE_RAISED);
    struct pen pen = pen_in(grid, rect_inset(row, 1), 0);
    SCOPED struct buf name = { 0 };
    SCOPED struct buf line = { 0 };
    grid_restyle(grid, row, style);
    name_own_frame(scene, id, pen_room(&pen), &name);
    pen_text(&pen, style, buf_text(&name));
    const struct rect words = { row.x + 1, row.y, MIN(pen.x, pen.right) - row.x - 1, 1 };
    name_add_position(scene->trace, id ? frame->source : label->source,
                      id ? frame->line : label->line, &line);
    if (text_cols(buf_text(&line)) <= pen_room(&pen))
        pen_right(&pen, style, buf_text(&line));
    grid_add_region(grid, (struct hit_region){
                              .kind = frame->parent ? REGION_ITEM : REGION_ENTRY,
                              .pane = PANE_STACK,
                              .item = item,
                              .id = trace_callback_event(scene->trace, scene->callback)->entry,
                              .area = row,
                              .words = words,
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
    if (scene->on_stack && (scene->layout->closed & pane_bit(pane)))
        draw_awaiters(scene,
                      pen_in(grid, (struct rect){ area.x, area.y + area.rows, area.cols, 1 }, 0));
    return frames - shown;
}

const struct pane_type stack_pane = {
    .name = "stack",
    .title = N_("Call stack"),
    .flags = PANE_SELECTS | PANE_MEASURED | PANE_BOXED,
    .rows = rows_wanted,
    .cols = cols_wanted,
    .items = count_frames,
    .scope = scope_of,
    .heading = word_heading,
    .draw = draw,
};
