/* The top row: the program, its host, and the place in the run. */
#include "view/draw/widgets.h"
#include "view/screens/parts.h"

/* Each keeps its columns, so that the bar stays where it is. */
enum {
    CLOCK_COLS = 7,
    COUNT_COLS = 18,
    SHORTEST_BAR = 10,
    LONGEST_BAR = 30,
};

static bool knows_length(const struct scene *scene)
{
    return scene->run->trace.finished &&
           (scene->layout->extents.whole || !scene->view->hides_length);
}

static bool counts_steps(const struct scene *scene)
{
    return knows_length(scene) && !scene->view->paired &&
           lesson_steps_by_statement(&scene->playback->program->lesson);
}

/* The bar has a place for the start, for each press, and for the end, if that is in sight. */
static size_t last_place(const struct scene *scene)
{
    if (counts_steps(scene))
        return MAX(run_step_count(scene->run) - 1, 1);
    if (knows_length(scene))
        return run_callback_count(scene->run) + 1;
    size_t horizon = MAX(scene->layout->extents.callbacks, SHORTEST_BAR);
    while (horizon <= run_callbacks(scene->run, scene->run_step))
        horizon *= 2;
    return horizon;
}

static int column_of(size_t place, size_t last, struct rect bar)
{
    return bar.x + (int)((MIN(place, last) * (size_t)(bar.cols - 1) + last / 2) / last);
}

size_t title_bar_place_at(const struct hit_region *bar, int x)
{
    const size_t gaps = (size_t)bar->area.cols - 1;
    const size_t column = (size_t)(x - bar->area.x);
    return column == gaps ? SIZE_MAX : (column * bar->item + gaps / 2) / gaps;
}

static void draw_bar(const struct scene *scene, struct grid *grid, struct rect bar)
{
    const size_t last = last_place(scene);
    const bool at_end = run_ends_at(scene->run, scene->run_step);
    const size_t place = at_end                ? last
                         : counts_steps(scene) ? scene->run_step
                                               : run_callbacks(scene->run, scene->run_step);
    struct pen pen = pen_in(grid, bar, 0);
    pen_fill(&pen, ROLE_PLAIN, "━", column_of(place, last, bar));
    pen_text(&pen, STYLE_BOLD, "●");
    pen_fill(&pen, ROLE_FAINT, knows_length(scene) ? "─" : "┄", pen.right);
    if (scene->view->divergence && scene->view->divergence != place) {
        pen.x = column_of(scene->view->divergence, last, bar);
        pen_text(&pen, ROLE_ERROR | STYLE_BOLD, "≠");
    }
    grid_add_region(grid,
                    (struct hit_region){ .kind = REGION_PROGRESS, .item = last, .area = bar });
}

static void draw_program(const struct scene *scene, struct pen pen)
{
    const struct program *program = scene->playback->program;
    const char *title = lesson_field(&program->lesson, LESSON_TITLE);
    const char *clue = scene->view->paired ? NULL : scene->view->clue;
    SCOPED struct buf text = { 0 };
    if (program->lesson.number)
        pen_printf(&pen, STYLE_BOLD, "%zu  ", program->lesson.number);
    text_add_shortened(&text, *title ? _(title) : program_main(program)->name, pen_room(&pen));
    pen_text(&pen, STYLE_BOLD, buf_text(&text));
    buf_truncate(&text, 0);
    if (program->example && *title && !scene->view->hides_keys)
        buf_printf(&text, "  %s", program_main(program)->name);
    else if (clue && *clue)
        say(&text, N_("  on {who}, as it uses {what}"),
            .who = host_name(scene->playback->scenario.host), .what = clue);
    if (text_cols(buf_text(&text)) <= pen_room(&pen))
        pen_text(&pen, ROLE_FAINT, buf_text(&text));
}

static void draw_at_right(struct pen *pen, int cols, struct buf *text)
{
    const int right = pen->right;
    pen_right(pen, ROLE_FAINT, buf_text(text));
    pen->right = MIN(pen->right, right - cols - 1);
    buf_truncate(text, 0);
}

void title_bar_draw(const struct scene *scene, struct grid *grid)
{
    struct pen pen = begin_bar(grid, 0);
    const char *host =
        scene->view->paired ? _("two hosts") : host_name(scene->playback->scenario.host);
    SCOPED struct buf text = { 0 };
    say(&text, "{what} · {time}", .what = host, .time = scene->time);
    draw_at_right(&pen, text_cols(host) + 3 + CLOCK_COLS, &text);
    if (grid->cols >= STANDARD_COLS) {
        const bool has_words = grid->cols > STANDARD_COLS + COUNT_COLS;
        const char *of_all = has_words ? N_("callback {n} of {line}") : "{n}/{line}";
        say(&text,
            knows_length(scene) ? of_all
            : has_words         ? N_("callback {n}")
                                : "{n}",
            .n = (int64_t)run_callbacks(scene->run, scene->run_step),
            .line = (uint32_t)run_callback_count(scene->run));
        if (counts_steps(scene))
            buf_truncate(&text, 0);
        draw_at_right(&pen, has_words ? COUNT_COLS : CLOCK_COLS - 2, &text);
        const int cols = CLAMP((grid->cols - STANDARD_COLS) / 3, SHORTEST_BAR, LONGEST_BAR);
        pen.right -= cols + 1;
        draw_bar(scene, grid, (struct rect){ pen.right + 1, 0, cols, 1 });
    }
    draw_program(scene, pen);
    end_bar(&pen);
}
