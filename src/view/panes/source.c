/* The source. The code that runs is tinted, and the word "next" is beside the code that will. */
#include "view/panes/source.h"

#include "view/layout/pane.h"
#include "view/panes/active_code.h"

enum {
    FEWEST_ROWS = 2,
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
};

/* An earlier run, whose layout is kept, may have loaded more. */
static uint32_t sources_measured(const struct scene *scene)
{
    const uint32_t loaded = (uint32_t)scene->run->files.count;
    return CLAMP(MIN(scene->layout->extents.sources, loaded), 1, FILES_MEASURED);
}

static struct share rows_wanted(const struct scene *scene, int cols)
{
    size_t most = 0;
    for (uint32_t source = 1; source <= sources_measured(scene); source++) {
        SCOPED struct code_rows rows =
            code_rows_of(scene_code(scene, source), cols, MOST_ROWS_WANTED);
        most = MAX(most, rows.count);
    }
    return (struct share){ .least = MIN((int)most, FEWEST_ROWS), .want = (int)most, .weight = 6 };
}

static int cols_wanted(const struct scene *scene)
{
    int most = 0;
    for (uint32_t source = 1; source <= sources_measured(scene); source++) {
        const int cols = code_cols(scene_code(scene, source));
        most = MAX(most, cols);
    }
    return most;
}

static size_t count_rows(const struct scene *scene, enum pane pane UNUSED)
{
    return scene_code_rows(scene, source_window_at(scene).source)->count;
}

static size_t top(const struct scene *scene, int rows UNUSED)
{
    return source_window_at(scene).top;
}

static size_t current(const struct scene *scene)
{
    const struct source_window window = source_window_at(scene);
    const uint32_t line = active_code_at(scene->trace, scene->step).position.line;
    return line ? code_row_of_line(scene_code_rows(scene, window.source), line) : window.top;
}

struct position source_position_of_item(const struct scene *scene, size_t item)
{
    const uint32_t source = source_window_at(scene).source;
    const struct code_rows *rows = scene_code_rows(scene, source);
    return (struct position){ source, rows->items[MIN(item, rows->count - 1)].line };
}

static void word_heading(const struct scene *scene, struct heading *heading)
{
    const char *file = name_of_file(&scene->run->trace, source_window_at(scene).source);
    if (scene->view->paired)
        buf_printf(&heading->subtitle, file ? "%s · " : "%s",
                   host_name(scene->playback->scenario.host));
    if (file)
        buf_puts(&heading->subtitle, file);
}

static size_t row_of(const struct excerpt *excerpt, struct active_code active)
{
    return active.end ? code_row_at(excerpt->rows, active.start)
                      : code_row_of_line(excerpt->rows, active.position.line);
}

static bool is_here(const struct excerpt *excerpt, struct position position)
{
    return position.line && position.source == excerpt->source;
}

/* Where only its line is known, that is all of the line. */
static struct span span_in(const struct excerpt *excerpt, struct active_code active)
{
    if (!is_here(excerpt, active.position))
        return (struct span){ 0 };
    if (active.end)
        return (struct span){ active.start, active.end };
    const size_t first = row_of(excerpt, active);
    const size_t last = vec_count_up_to(excerpt->rows, struct code_row, line, active.position.line);
    return (struct span){ excerpt->rows->items[first].start,
                          excerpt->rows->items[MAX(last, 1) - 1].end };
}

static void draw_gutter(const struct excerpt *excerpt, const struct code_row *row,
                        cell_style colour, bool is_active, struct pen pen)
{
    const struct position position = { excerpt->source, row->line };
    const bool breaks = !row->indent && view_breakpoint(excerpt->scene->view, position);
    pen_text(&pen, breaks ? ROLE_ERROR : colour, breaks ? "■" : is_active ? "▌" : " ");
    if (!row->indent)
        pen_printf(&pen, is_active ? colour | STYLE_BOLD : ROLE_FAINT, "%*u",
                   code_gutter_cols(excerpt->code) - 2, row->line);
}

/* Code that goes on over several rows is tinted up to the edge, so that it makes one block. */
static void tint(const struct excerpt *excerpt, const struct code_row *row, struct span span,
                 struct rect shown)
{
    struct rect block = shown;
    if (span.start <= row->start)
        block.x = excerpt->area.x + code_gutter_cols(excerpt->code) + row->indent;
    const bool stops_short = span.end <= row->end && (span.start >= row->start || row->indent);
    block.cols =
        (stops_short ? shown.x + shown.cols : excerpt->area.x + excerpt->area.cols) - block.x;
    grid_tint(excerpt->grid, block, STYLE_RAISED);
    if (shown.cols)
        grid_add_region(excerpt->grid, (struct hit_region){ .kind = REGION_CODE, .words = shown });
}

/*
 * Marks the next callback's code. "next" alone could mean the next statement, so the longer form is
 * used if it fits. On a full row the mark would hide code, so it points up from the row below.
 */
static void mark_next(struct pen pen, struct pen below)
{
    const cell_style style = STYLE_SOLID | STYLE_BOLD;
    const int shortest = next_mark_cols() - 2;
    if (pen_room(&pen) > text_cols(_("next callback")) + 2) {
        pen.x++;
        pen_printf(&pen, style, " %s ", _("next callback"));
    } else if (pen_room(&pen) >= shortest) {
        pen.x += pen_room(&pen) > shortest;
        draw_next_mark(&pen, pen_room(&pen));
    } else if (pen_room(&below) > next_mark_cols()) {
        below.x = below.right - next_mark_cols();
        pen_printf(&below, style, "%s ↑", _("next"));
    } else {
        pen.x = pen.right - shortest - 1;
        pen_text(&pen, ROLE_FAINT, "…");
        draw_next_mark(&pen, shortest);
    }
}

static size_t row_of_next(const struct excerpt *excerpt)
{
    const struct scene scene = scene_of_next(excerpt->scene);
    const struct event *next = scene.running || scene.moving ? NULL : scene_next(&scene);
    const struct label *label = trace_label(scene.trace, next ? next->label : 0);
    const struct active_code code = active_code_of_label(label);
    const size_t callback = scene.trace->steps.items[scene.step].callback + 1;
    const bool runs_no_code = next && trace_callback(scene.trace, callback)->stretch;
    return is_here(excerpt, code.position) && label->work != WORK_SCRIPT && !runs_no_code
               ? row_of(excerpt, code)
               : SIZE_MAX;
}

static size_t draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first)
{
    const uint32_t source = source_window_at(scene).source;
    const struct excerpt excerpt = {
        scene, source, scene_code(scene, source), scene_code_rows(scene, source), grid, area
    };
    const bool failed = scene->event->kind == EVENT_FINISH;
    const cell_style colour = failed ? ROLE_ERROR : scene_style_of(scene, scene->label);
    const struct span span = scene->on_stack || failed
                                 ? span_in(&excerpt, active_code_at(scene->trace, scene->step))
                                 : (struct span){ 0 };
    const size_t next = row_of_next(&excerpt);
    struct pen after_next[2] = { 0 }; /* where its row ends, and the row below */
    const size_t end = MIN(excerpt.rows->count, first + (size_t)area.rows);
    for (size_t index = first; index < end; index++) {
        const struct code_row *row = &excerpt.rows->items[index];
        const bool is_active = row->start < span.end && row->end > span.start;
        struct pen pen = pen_in(grid, area, (int)(index - first));
        pane_mark_item(grid, pane, index, (struct rect){ pen.x, pen.y, area.cols, 1 });
        draw_gutter(&excerpt, row, colour, is_active, pen);
        pen.x += code_gutter_cols(excerpt.code);
        const struct rect shown = code_draw_row(excerpt.code, row, &pen, span);
        if (is_active)
            tint(&excerpt, row, span, shown);
        if (index >= next && index - next < COUNT_OF(after_next))
            after_next[index - next] = pen;
    }
    if (after_next[0].grid)
        mark_next(after_next[0], after_next[1]);
    return excerpt.rows->count - (end - MIN(first, end));
}

const struct pane_type source_pane = {
    .flags = PANE_SELECTS,
    .rows = rows_wanted,
    .cols = cols_wanted,
    .items = count_rows,
    .top = top,
    .current = current,
    .heading = word_heading,
    .draw = draw,
};
