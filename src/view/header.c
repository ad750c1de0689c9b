#include "view/header.h"

#include "base/text.h"
#include "explain/words.h"
#include "view/stage.h"

enum {
    COUNT_COLS = 25, /* kept for the count and the clock, so that the bar stays where it is */
    SHORTEST_BAR = 12,
    LONGEST_BAR = 60,
};

static bool knows_length(const struct scene *scene)
{
    return scene->trace->finished && (scene->stage->survey.whole || !scene->view->hides_length);
}

/* The bar has a place for the start, for each callback, and for the end, if that is in sight. */
static size_t last_place(const struct scene *scene)
{
    if (knows_length(scene))
        return scene->trace->callbacks.count + 1;
    size_t horizon = MAX(scene->stage->survey.callbacks, SHORTEST_BAR);
    while (horizon <= scene->trace->steps.items[scene->step].callback)
        horizon *= 2;
    return horizon;
}

static int column_of(size_t place, size_t last, struct rect bar)
{
    return bar.x + (int)((MIN(place, last) * (size_t)(bar.cols - 1) + last / 2) / last);
}

size_t header_callback_at(const struct spot *bar, int x)
{
    const size_t gaps = (size_t)bar->area.cols - 1;
    const size_t column = (size_t)(x - bar->area.x);
    return column == gaps ? SIZE_MAX : (column * bar->item + gaps / 2) / gaps;
}

static void draw_bar(const struct scene *scene, struct grid *grid, struct rect bar)
{
    const size_t last = last_place(scene);
    const bool at_end = scene->event->kind == EVENT_FINISH;
    const size_t place = at_end ? last : scene->trace->steps.items[scene->step].callback;
    struct pen pen = pen_in(grid, bar, 0);
    pen_fill(&pen, ROLE_PLAIN, "━", column_of(place, last, bar));
    pen_text(&pen, STYLE_BOLD, "●");
    pen_fill(&pen, ROLE_FAINT, knows_length(scene) ? "─" : "┄", pen.right);
    if (scene->view->parting && scene->view->parting != place) {
        pen.x = column_of(scene->view->parting, last, bar);
        pen_text(&pen, ROLE_ERROR | STYLE_BOLD, "≠");
    }
    grid_add_spot(grid, (struct spot){ .kind = SPOT_PROGRESS, .item = last, .area = bar });
}

static void draw_program(const struct scene *scene, struct pen pen)
{
    const char *host =
        scene->view->paired ? _("two hosts") : host_name(scene->playback->scenario.host);
    const char *clue = scene->view->paired ? NULL : scene->view->clue;
    struct buf text = { 0 };
    const struct program *program = scene->playback->program;
    struct buf number = { 0 };
    if (program->example)
        buf_printf(&number, "#%u", program->example);
    text_add_clipped(&text, program_main(program)->name,
                     pen_room(&pen) - text_cols(host) - (int)number.length - 3);
    buf_puts(&text, buf_text(&number));
    buf_free(&number);
    pen_text(&pen, STYLE_BOLD, buf_text(&text));
    pen_printf(&pen, ROLE_PLAIN, " · %s", host);
    buf_truncate(&text, 0);
    if (clue)
        say(&text, *clue ? N_(" (it uses {what})") : N_(" (the default)"),
            (struct blanks){ .what = clue });
    pen_text(&pen, ROLE_FAINT, buf_text(&text));
    buf_free(&text);
}

void header_draw(const struct scene *scene, struct grid *grid)
{
    struct pen pen = pen_in(grid, (struct rect){ 1, 0, grid->cols - 2, 1 }, 0);
    struct buf text = { 0 };
    say(&text,
        knows_length(scene) ? N_("callback {n} of {line} · {time}") : N_("callback {n} · {time}"),
        (struct blanks){ .n = scene->trace->steps.items[scene->step].callback,
                         .line = (uint32_t)scene->trace->callbacks.count,
                         .time = scene->time });
    const int bar_cols =
        CLAMP((grid->cols - SMALLEST_COLS) / 2 + SHORTEST_BAR, SHORTEST_BAR, LONGEST_BAR);
    const int count_cols =
        MAX(text_cols(text.bytes), grid->cols > SMALLEST_COLS ? COUNT_COLS + 5 : COUNT_COLS);
    const struct rect bar = { pen.right - count_cols - 1 - bar_cols, 0, bar_cols, 1 };
    pen_right(&pen, ROLE_PLAIN, text.bytes);
    draw_bar(scene, grid, bar);
    pen.right = bar.x - 1;
    draw_program(scene, pen);
    buf_free(&text);
}
