/* What the program has printed, each line in the colour of the work that printed it. */
#include "explain/words.h"
#include "view/fold.h"
#include "view/panes.h"
#include "view/stage.h"

enum {
    GUTTER_COLS = 3,
    MOST_ROWS_WANTED = 6 /* older lines are worth less than the room of other panes */
};

static size_t count_lines(const struct scene *scene, enum pane pane)
{
    (void)pane;
    return world_line_count(scene->trace, scene->moment);
}

static int rows_wanted(const struct scene *scene, int cols)
{
    const struct survey *survey = &scene->stage->survey;
    const int folds = survey->print_cols / MAX(cols - GUTTER_COLS, 1);
    return MIN(survey->peaks[PANE_CONSOLE] + folds, MOST_ROWS_WANTED);
}

static int cols_wanted(const struct scene *scene)
{
    return MIN(scene->stage->survey.print_cols, 36) + GUTTER_COLS;
}

static void draw_title(const struct scene *scene, enum pane pane, struct pen *pen)
{
    (void)scene;
    (void)pane;
    pen_text(pen, STYLE_BOLD, _("Console"));
}

static cell_style style_for_output(const struct trace *trace, uint32_t moment)
{
    const size_t callback = world_running(trace, moment);
    if (trace->events.items[moment].number == STREAM_ERROR)
        return ROLE_ERROR;
    return callback ? style_for_label(trace, trace_callback_event(trace, callback)->label)
                    : ROLE_PLAIN;
}

/* Returns the rows that it took. A NULL grid only measures. */
static int draw_line(const struct scene *scene, size_t line, struct grid *grid, struct rect area)
{
    const uint32_t printed = scene->trace->lines.items[line].event;
    const bool is_new = printed > scene->news;
    const cell_style style = style_for_output(scene->trace, printed) | (is_new ? STYLE_BOLD : 0);
    struct rect words = { area.x + GUTTER_COLS, area.y, area.cols - GUTTER_COLS, area.rows };
    struct pen pen = pen_in(grid, area, 0);
    struct buf text = { 0 };
    world_line_head(scene->trace, line, scene->moment, &text);
    pen_text(&pen, style, is_new ? " + " : "");
    area.rows = fold_draw(grid, words, style, buf_text(&text), text.length);
    words.cols =
        MIN(words.cols, fold_cols(buf_text(&text), MIN(text.length, 4 * (size_t)words.cols)));
    words.rows = 1;
    if (grid)
        grid_add_spot(grid, (struct spot){ .kind = SPOT_PRINT,
                                           .pane = PANE_CONSOLE,
                                           .item = line,
                                           .id = printed,
                                           .area = area,
                                           .words = words });
    buf_free(&text);
    return area.rows;
}

static int line_rows(const struct scene *scene, size_t line, int cols)
{
    return draw_line(scene, line, NULL, (struct rect){ 0, 0, cols, MOST_FOLDED_ROWS });
}

static size_t last_line(const struct scene *scene)
{
    return pane_last_selectable(scene, PANE_CONSOLE);
}

static size_t draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first)
{
    return pane_draw_items(scene, pane, grid, area, first, draw_line);
}

const struct pane_type console_pane = {
    .flags = PANE_SELECTS | PANE_SURVEYED | PANE_FOLLOWS_END,
    .least_rows = 2,
    .least_cols = 23,
    .growth = 3,
    .rows = rows_wanted,
    .cols = cols_wanted,
    .items = count_lines,
    .item_rows = line_rows,
    .current = last_line,
    .title = draw_title,
    .draw = draw,
};
