/* The source, with the code that runs lit. ▶ is where the run goes next, and ✓ where it has been.
 */
#include "view/source_pane.h"

#include "explain/names.h"
#include "explain/words.h"
#include "view/panes.h"
#include "view/spotlight.h"

enum {
    MARKED_ENTRIES = 32,
    MOST_ROWS_WANTED = 60,
    FILES_MEASURED = 8,
};

/* The part of a file that is in view. */
struct excerpt {
    const struct scene *scene;
    uint32_t source;
    struct code code;
    const struct code_rows *rows;
    struct grid *grid;
    struct rect area;
    size_t first;
};

static uint32_t sources_measured(const struct scene *scene)
{
    return CLAMP(scene->stage->survey.sources, 1, FILES_MEASURED);
}

static int rows_wanted(const struct scene *scene, int cols)
{
    size_t most = 0;
    for (uint32_t source = 1; source <= sources_measured(scene); source++) {
        struct code_rows rows = code_rows_of(code_in(scene, source), cols, MOST_ROWS_WANTED);
        most = MAX(most, rows.count);
        vec_free(&rows);
    }
    return (int)most;
}

static int cols_wanted(const struct scene *scene)
{
    int most = 0;
    for (uint32_t source = 1; source <= sources_measured(scene); source++) {
        const int cols = code_cols(code_in(scene, source));
        most = MAX(most, cols);
    }
    return most;
}

static size_t count_rows(const struct scene *scene, enum pane pane)
{
    (void)pane;
    return stage_rows_of(scene, spotlight_window(scene).source)->count;
}

static size_t top(const struct scene *scene, int rows)
{
    (void)rows;
    return spotlight_window(scene).top;
}

static size_t current(const struct scene *scene)
{
    const struct source_window window = spotlight_window(scene);
    const uint32_t line = spotlight_at(scene->trace, scene->step).position.line;
    return line ? code_row_of_line(stage_rows_of(scene, window.source), line) : window.top;
}

struct position source_position_of_item(const struct scene *scene, size_t item)
{
    const uint32_t source = spotlight_window(scene).source;
    const struct code_rows *rows = stage_rows_of(scene, source);
    return (struct position){ source, rows->items[MIN(item, rows->count - 1)].line };
}

static void draw_title(const struct scene *scene, enum pane pane, struct pen *pen)
{
    (void)pane;
    const char *file = name_of_file(scene->trace, spotlight_window(scene).source);
    pen_text(pen, STYLE_BOLD,
             scene->view->paired ? host_name(scene->playback->scenario.host) : _("Source"));
    if (file)
        pen_printf(pen, ROLE_PLAIN, " · %s", file);
    if (!scene->label || scene->event->kind == EVENT_FINISH)
        return;
    struct buf name = { 0 };
    pen_printf(pen, ROLE_PLAIN, " · %s ", scene->running ? _("running") : _("✓ just ran"));
    name_briefly(scene->trace, scene->label, pen_room(pen) - 1, &name);
    pen_text(pen, style_for_label(scene->trace, scene->label) | STYLE_BOLD, buf_text(&name));
    buf_free(&name);
}

/* A pen at a column of a row of the file. Out of view, it draws nothing. */
static struct pen pen_at(const struct excerpt *excerpt, size_t row, int column)
{
    const bool in_view = row >= excerpt->first && row - excerpt->first < (size_t)excerpt->area.rows;
    struct pen pen =
        pen_in(excerpt->grid, excerpt->area, in_view ? (int)(row - excerpt->first) : -1);
    pen.x += column;
    return pen;
}

static size_t row_of(const struct excerpt *excerpt, struct spotlight light)
{
    return light.end ? code_row_at(excerpt->rows, light.start)
                     : code_row_of_line(excerpt->rows, light.position.line);
}

static bool is_here(const struct excerpt *excerpt, struct position position)
{
    return position.line && position.source == excerpt->source;
}

static void mark(const struct excerpt *excerpt, struct spotlight light, int column,
                 cell_style style, const char *glyph)
{
    if (!is_here(excerpt, light.position))
        return;
    struct pen pen = pen_at(excerpt, row_of(excerpt, light), column);
    pen_text(&pen, style, glyph);
}

/* After an await, the rest of the function is the callback, and gets a bar down its side. */
static void mark_rest_of_function(const struct excerpt *excerpt, const struct label *label)
{
    const size_t end = excerpt->first + (size_t)excerpt->area.rows;
    const size_t last = code_row_at(excerpt->rows, label->end - 1);
    for (size_t row = MAX(code_row_at(excerpt->rows, label->start), excerpt->first);
         row <= last && row < end; row++) {
        struct pen pen = pen_at(excerpt, row, code_gutter_cols(excerpt->code) - 1);
        pen_text(&pen, ROLE_MICROTASK, "┃");
    }
}

/* The lines of callbacks that are queued get a mark in the colour of their kind. */
static void mark_queued(const struct excerpt *excerpt)
{
    const struct scene *scene = excerpt->scene;
    for (enum group group = GROUP_WAITING + 1; group-- > 0;) {
        struct listing listing;
        world_glance(scene->trace, group, scene->moment, MARKED_ENTRIES, &listing);
        for (size_t i = 0; i < listing.count; i++) {
            const uint32_t id = scene->trace->events.items[listing.placed[i]].label;
            const struct label *label = trace_label(scene->trace, id);
            if (label->source != excerpt->source || label->internal)
                continue;
            mark(excerpt, spotlight_on_label(label), code_gutter_cols(excerpt->code) - 2,
                 style_for_label(scene->trace, id), group == GROUP_WAITING ? "◇" : "◆");
            if (work_is_await(label->work))
                mark_rest_of_function(excerpt, label);
        }
    }
}

static struct highlight highlight_for(const struct excerpt *excerpt, struct spotlight light,
                                      cell_style style)
{
    if (!is_here(excerpt, light.position))
        return (struct highlight){ 0 };
    return (struct highlight){ light.start, light.end, style };
}

static void draw_rows(const struct excerpt *excerpt, const struct highlight highlights[2])
{
    const int gutter = code_gutter_cols(excerpt->code);
    const size_t end = MIN(excerpt->rows->count, excerpt->first + (size_t)excerpt->area.rows);
    for (size_t index = excerpt->first; index < end; index++) {
        const struct code_row *row = &excerpt->rows->items[index];
        const struct position position = { excerpt->source, row->line };
        const bool breaks = !row->indent && view_breakpoint(excerpt->scene->view, position);
        struct pen pen = pen_at(excerpt, index, 0);
        pane_mark_item(excerpt->grid, PANE_SOURCE, index,
                       (struct rect){ pen.x, pen.y, excerpt->area.cols, 1 });
        pen_text(&pen, ROLE_ERROR, breaks ? "■" : " ");
        if (!row->indent)
            pen_printf(&pen, breaks ? ROLE_ERROR | STYLE_UNDERLINE : ROLE_FAINT, "%*u", gutter - 3,
                       row->line);
        const struct rect lit =
            code_draw_row(excerpt->code, row, pen_at(excerpt, index, gutter), highlights);
        if (lit.cols)
            grid_add_spot(excerpt->grid, (struct spot){ .kind = SPOT_LIT, .words = lit });
    }
}

/* Work that runs none of the program's code has only a line, so its number is lit. */
static void light_number(const struct excerpt *excerpt, struct spotlight light, cell_style colour)
{
    const struct pen pen = pen_at(excerpt, row_of(excerpt, light), 1);
    const struct rect number = { pen.x, pen.y, code_gutter_cols(excerpt->code) - 3, 1 };
    if (!light.end && is_here(excerpt, light.position) && pen_room(&pen) &&
        trace_label(excerpt->scene->trace, excerpt->scene->label)->work != WORK_SCRIPT)
        grid_restyle(excerpt->grid, number, colour | STYLE_REVERSE);
}

static size_t draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first)
{
    (void)pane;
    const uint32_t source = spotlight_window(scene).source;
    const struct excerpt excerpt = {
        scene, source, code_in(scene, source), stage_rows_of(scene, source), grid, area, first
    };
    const bool failed = scene->event->kind == EVENT_FINISH;
    const cell_style colour = failed ? ROLE_ERROR : style_for_label(scene->trace, scene->label);
    const struct spotlight light = spotlight_at(scene->trace, scene->step);
    const uint32_t next_label = !scene->running && scene_next(scene) ? scene_next(scene)->label : 0;
    const struct spotlight next = spotlight_on_label(trace_label(scene->trace, next_label));
    const cell_style next_colour = style_for_label(scene->trace, next_label);
    const struct highlight highlights[] = {
        highlight_for(&excerpt, light, colour | STYLE_REVERSE),
        highlight_for(&excerpt, next, next_colour | STYLE_UNDERLINE),
    };
    draw_rows(&excerpt, highlights);
    light_number(&excerpt, light, colour);
    if (!scene->view->quiz)
        mark_queued(&excerpt);
    mark(&excerpt, light, 0, colour | STYLE_BOLD, failed ? "✗" : scene->running ? "▶" : "✓");
    mark(&excerpt, next, 0, next_colour | STYLE_BOLD, "▶");
    return excerpt.rows->count - MIN(excerpt.rows->count - first, (size_t)area.rows);
}

void source_mark_done(const struct scene *scene, struct position done, struct grid *grid)
{
    if (!done.line || !scene->stage->places[PANE_SOURCE].rows ||
        done.source != spotlight_window(scene).source)
        return;
    const size_t row = code_row_of_line(stage_rows_of(scene, done.source), done.line);
    vec_each (const struct spot, spot, &grid->spots) {
        struct pen pen = pen_in(grid, spot->area, 0);
        if (spot->kind == SPOT_ITEM && spot->pane == PANE_SOURCE && spot->item == row &&
            grid_cell(grid, pen.x, pen.y)->code == ' ')
            pen_text(&pen, style_for_label(scene->trace, scene->label), "✓");
    }
}

const struct pane_type source_pane = {
    .flags = PANE_SELECTS,
    .least_rows = 3,
    .least_cols = 30,
    .weight = 4,
    .growth = 1,
    .rows = rows_wanted,
    .cols = cols_wanted,
    .items = count_rows,
    .top = top,
    .current = current,
    .title = draw_title,
    .draw = draw,
};
