/*
 * What the program has printed, each line in the colour of the work that printed it. Where the
 * lines would not all fit one below another, short ones flow side by side.
 */
#include "view/draw/wrap.h"
#include "view/layout/pane.h"

enum {
    PROMPT_COLS = 2,
    GAP_COLS = 2,
    WIDEST_WANTED = 36,
    MOST_ROWS_WANTED = 6, /* older lines are worth less than the room of other panes */
    MOST_ROWS = 16,
    LESSON_WEIGHT = 100, /* a lesson is about its output */
};

/* Where the next line may go. */
struct flow {
    int x;
    int row;
};

/* Makes room for a line of so many columns and rows, and returns where it starts. */
static struct flow flow_place(struct flow *flow, int line_cols, int line_rows, int cols)
{
    if (flow->x && flow->x + PROMPT_COLS + line_cols > cols)
        *flow = (struct flow){ 0, flow->row + 1 };
    const struct flow start = *flow;
    flow->x += PROMPT_COLS + line_cols + GAP_COLS;
    flow->row += line_rows - 1;
    return start;
}

static size_t count_lines(const struct scene *scene, enum pane pane UNUSED)
{
    return run_line_count(scene->run, scene->run_step);
}

/* For the measured lines. A row of a long line is taken to be three quarters full. */
static int rows_needed(const struct extents *extents, int cols, bool flows)
{
    struct flow flow = { 0 };
    const int room = MAX(cols - PROMPT_COLS, 2);
    for (int line = 0; line < MIN(extents->peaks[PANE_CONSOLE], MEASURED_LINES); line++) {
        const int line_cols = extents->line_cols[line];
        const int rows =
            line_cols > room ? MIN(1 + line_cols / (room * 3 / 4), MOST_WRAPPED_ROWS) : 1;
        flow_place(&flow, flows ? line_cols : cols, rows, cols);
    }
    return flow.row + (flow.x > 0);
}

static struct share rows_wanted(const struct scene *scene, int cols)
{
    const int flowing = rows_needed(&scene->layout->extents, cols, true);
    const bool is_lesson = scene->playback->program->lesson.lines[LESSON_TITLE] != 0;
    return (struct share){ .least = MIN(flowing, 2),
                           .want = MIN(flowing, is_lesson ? MOST_ROWS : MOST_ROWS_WANTED),
                           .most =
                               MIN(rows_needed(&scene->layout->extents, cols, false), MOST_ROWS),
                           .weight = is_lesson ? LESSON_WEIGHT : 2 };
}

static int cols_wanted(const struct scene *scene)
{
    int cols = 0;
    for (size_t line = 0; line < MEASURED_LINES; line++)
        cols = CLAMP(scene->layout->extents.line_cols[line], cols, WIDEST_WANTED);
    return cols + PROMPT_COLS + 1;
}

static cell_style style_for_output(const struct scene *scene, uint32_t event_index)
{
    const cell_style weight = event_index > scene->new_after ? STYLE_BOLD : 0;
    if (scene->trace->events.items[event_index].number == STREAM_ERROR)
        return ROLE_ERROR | weight;
    return scene_style_of(scene, world_running_label(scene->trace, event_index)) | weight;
}

/* The source is numbered without its header, so a place in a backtrace is told in those numbers. */
static void renumber_place(const struct scene *scene, struct buf *text)
{
    const char *file = program_main(scene->playback->program)->name;
    const char *place = strstr(buf_text(text), file);
    if (!scene->trace->header_lines || !str_starts(buf_text(text), "    at ") || !place ||
        place[strlen(file)] != ':')
        return;
    const unsigned long line = strtoul(place + strlen(file) + 1, NULL, 10);
    if (line <= scene->trace->header_lines)
        return;
    const char *close = str_ends(place, ")") ? ")" : "";
    buf_truncate(text, (size_t)(place - text->bytes));
    say(text, N_("line {line}"), .line = (uint32_t)line - scene->trace->header_lines);
    buf_puts(text, close);
}

/* Returns the part of the area that it took. A NULL grid only measures. */
static struct rect put_line(const struct scene *scene, size_t line, struct grid *grid,
                            struct rect area)
{
    const struct run_event start = run_line(scene->run, line);
    const struct scene printer = scene_of_thread(scene, start.thread->trace.thread);
    const uint32_t printed = index_of_event(printer.trace, start.event);
    struct rect words = { area.x + PROMPT_COLS, area.y, area.cols - PROMPT_COLS, area.rows };
    struct pen pen = pen_in(grid, area, 0);
    SCOPED struct buf text = { 0 };
    run_add_line(scene->run, line, scene->run_step, false, &text);
    if (start.event->number == STREAM_ERROR)
        renumber_place(scene, &text);
    pen_text(&pen, ROLE_FAINT, "›");
    area.rows =
        wrap_draw(grid, words, style_for_output(&printer, printed), buf_text(&text), text.length);
    words.cols =
        MIN(words.cols, wrap_cols(buf_text(&text), MIN(text.length, 4 * (size_t)words.cols)));
    words.rows = 1;
    area.cols = PROMPT_COLS + words.cols;
    if (grid)
        grid_add_region(grid, (struct hit_region){ .kind = REGION_PRINT,
                                                   .pane = PANE_CONSOLE,
                                                   .item = line,
                                                   .id = printer.aside ? 0 : printed,
                                                   .area = area,
                                                   .words = words });
    return area;
}

static int draw_line(const struct scene *scene, size_t line, struct grid *grid, struct rect area)
{
    return put_line(scene, line, grid, area).rows;
}

static size_t last_line(const struct scene *scene)
{
    return pane_last_selectable(scene, PANE_CONSOLE);
}

static size_t draw_flowing(const struct scene *scene, size_t lines, struct grid *grid,
                           struct rect area)
{
    struct flow starts[MEASURED_LINES];
    struct flow flow = { 0 };
    for (size_t line = 0; line < lines; line++) {
        const struct rect size = put_line(
            scene, line, NULL, (struct rect){ 0, 0, area.cols, MIN(area.rows, MOST_WRAPPED_ROWS) });
        starts[line] = flow_place(&flow, size.rows > 1 ? area.cols : size.cols - PROMPT_COLS,
                                  size.rows, area.cols);
    }
    const int scrolled = MAX(flow.row + 1 - area.rows, 0);
    size_t hidden = 0;
    for (size_t line = 0; line < lines; line++) {
        const struct flow at = { starts[line].x, starts[line].row - scrolled };
        if (at.row < 0)
            hidden++;
        else
            put_line(scene, line, grid,
                     (struct rect){ area.x + at.x, area.y + at.row, area.cols - at.x,
                                    area.rows - at.row });
    }
    return hidden;
}

static size_t draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first)
{
    const size_t lines = count_lines(scene, pane);
    const struct extents *extents = &scene->layout->extents;
    const bool is_browsed = scene->view->focus == pane || scene->view->scrolled == pane;
    const bool is_short = extents->peaks[pane] <= MEASURED_LINES && lines <= MEASURED_LINES;
    if (is_short && !is_browsed && area.rows && rows_needed(extents, area.cols, false) > area.rows)
        return draw_flowing(scene, lines, grid, area);
    return pane_draw_items(scene, pane, grid, area, first);
}

const struct pane_type console_pane = {
    .name = "console",
    .title = N_("Console"),
    .flags = PANE_SELECTS | PANE_MEASURED | PANE_FOLLOWS_END,
    .rows = rows_wanted,
    .cols = cols_wanted,
    .items = count_lines,
    .current = last_line,
    .draw_item = draw_line,
    .draw = draw,
};
