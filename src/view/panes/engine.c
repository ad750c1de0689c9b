/* What the engine does at an await, a returned promise or a `finally`. */
#include "explain/rewrite.h"
#include "view/layout/pane.h"

enum {
    WANTED_COLS = 52
};

static struct share rows_wanted(const struct scene *scene, int cols UNUSED)
{
    const int rows = scene->layout->extents.has_rewrites ? REWRITE_LINES : 0;
    return (struct share){ .least = MAX(rows - 1, 0), .want = rows, .weight = 2 };
}

static int cols_wanted(const struct scene *scene)
{
    return scene->layout->extents.has_rewrites && scene->layout->params.body.cols > STANDARD_COLS
               ? WANTED_COLS
               : 0;
}

static void word_heading(const struct scene *scene, struct heading *heading)
{
    FREED_BY(rewritten_free) struct rewritten rewritten = rewrite_at(scene->playback, scene->step);
    const struct label *label = trace_label(scene->trace, rewritten.label);
    if (label->line)
        say(&heading->remark, N_("for line {line}"), .line = label->line,
            .file = name_of_file(scene->trace, label->source));
}

static void draw_line(const struct scene *scene, const struct rewritten_line *line, struct pen pen)
{
    const struct rect row = { pen.x + 1, pen.y, pen_room(&pen) - 1, 1 };
    const bool is_running = line->is_running && scene->on_stack;
    SCOPED struct buf own = { 0 };
    pen_text(&pen, scene_style_of(scene, scene->label), is_running ? "▌" : " ");
    pen_text(&pen, ROLE_PLAIN, line->before);
    text_add_shortened(&own, buf_text(&line->own), pen_room(&pen) - text_cols(line->after));
    pen_text(&pen, STYLE_BOLD, buf_text(&own));
    pen_text(&pen, ROLE_PLAIN, line->after);
    pen.x += pen.x > row.x;
    if (line->comment && text_cols(line->comment) + 3 <= pen_room(&pen))
        pen_printf(&pen, ROLE_FAINT, "// %s", line->comment);
    if (is_running)
        grid_tint(pen.grid, row, STYLE_RAISED);
}

static size_t draw(const struct scene *scene, enum pane pane UNUSED, struct grid *grid,
                   struct rect area, size_t first UNUSED)
{
    FREED_BY(rewritten_free) struct rewritten rewritten = rewrite_at(scene->playback, scene->step);
    for (int row = 0; row < MIN((int)rewritten.count, area.rows); row++)
        draw_line(scene, &rewritten.lines[row], pen_in(grid, area, row));
    if (!rewritten.count)
        grid_paragraph(grid, rect_inset(area, 1), 0, ROLE_FAINT,
                       _("Nothing to spell out at this step."));
    return 0;
}

const struct pane_type engine_pane = {
    .name = "engine",
    .title = N_("What the engine does"),
    .flags = PANE_EXTRA,
    .rows = rows_wanted,
    .cols = cols_wanted,
    .heading = word_heading,
    .draw = draw,
};
