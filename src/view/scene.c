/* The frame of the screen: header, panes, explanation and keys. */
#include "base/text.h"
#include "explain/captions.h"
#include "explain/narrate.h"
#include "explain/words.h"
#include "view/clicks.h"
#include "view/panes.h"
#include "view/why.h"

enum {
    TALL_ROWS = 32,
    FOOT_ROWS = 4,
    MOST_CAPTION_ROWS = 3,
    CAPTIONED_LINES = 500
};

struct position *view_breakpoint(const struct view *view, struct position position)
{
    vec_each (struct position, breakpoint, &view->breakpoints) {
        if (breakpoint->source == position.source && breakpoint->line == position.line)
            return breakpoint;
    }
    return NULL;
}

struct scene scene_at(const struct playback *playback, size_t step, const struct view *view)
{
    const struct trace *trace = &playback->trace;
    const uint32_t moment = trace->steps.items[step].event;
    const bool ended = trace->events.items[moment].kind == EVENT_END;
    const size_t callback =
        ended ? trace->steps.items[step].callback : world_running(trace, moment);
    return (struct scene){
        .playback = playback,
        .trace = trace,
        .view = view,
        .step = step,
        .event = &trace->events.items[moment],
        .moment = moment,
        .news = world_news_since(trace, step),
        .label = callback ? trace_callback_event(trace, callback)->label : 0,
        .running = callback && !ended,
        .in_browser = playback->scenario.host == HOST_BROWSER,
    };
}

static void draw_header(const struct scene *scene, struct grid *grid)
{
    struct pen pen = pen_in(grid, (struct rect){ 1, 0, grid->cols - 2, 1 }, 0);
    struct buf text = { 0 };
    say(&text, N_("callback {n} · turn {line} · {time}"),
        (struct blanks){ .n = scene->trace->steps.items[scene->step].callback,
                         .line = scene->event->turn,
                         .time = scene->event->time });
    pen_right(&pen, ROLE_PLAIN, text.bytes);

    const char *host = host_name(scene->playback->scenario.host);
    const char *clue = scene->view->clue;
    buf_truncate(&text, 0);
    text_add_clipped(&text, program_main(scene->playback->program)->name,
                     pen_room(&pen) - text_cols(host) - 3);
    pen_text(&pen, STYLE_BOLD, buf_text(&text));
    pen_printf(&pen, ROLE_PLAIN, " · %s", host);
    buf_truncate(&text, 0);
    if (clue)
        say(&text, *clue ? N_(" (it uses {what})") : N_(" (the default)"),
            (struct blanks){ .what = clue });
    pen_text(&pen, ROLE_FAINT, buf_text(&text));
    buf_free(&text);
}

static void draw_panes(const struct scene *scene, struct grid *grid, struct rect body)
{
    struct rect places[PANE_COUNT];
    const int divider = layout_panes(scene, body, places);
    for (enum pane pane = 0; pane < PANE_COUNT; pane++) {
        if (places[pane].rows)
            draw_pane(scene, pane, grid, places[pane]);
    }
    if (divider >= 0)
        draw_divider(grid, body, divider, places);
}

static void draw_explanation(const struct scene *scene, struct grid *grid, struct rect area)
{
    struct narration narration = narrate(scene->playback, scene->step, area.cols);
    struct pen first = pen_in(grid, area, 0);
    struct pen second = pen_in(grid, area, 1);
    pen_text(&first, (narration.trouble ? ROLE_ERROR : ROLE_PLAIN) | STYLE_BOLD,
             buf_text(&narration.happened));
    pen_text(&second, narration.race ? ROLE_EVENT | STYLE_BOLD : ROLE_PLAIN,
             buf_text(&narration.next));
    narration_free(&narration);
}

static void draw_footer(const struct view *view, struct pen pen)
{
    if (view->status) {
        pen_text(&pen, STYLE_BOLD, view->status);
        return;
    }
    if (view->badge)
        pen_right(&pen, STYLE_REVERSE, view->badge);
    const struct key_help *key;
    for (size_t i = 0; view->key_at && (key = view->key_at(i)); i++) {
        if (key->footer &&
            text_cols(key->short_keys) + text_cols(_(key->footer)) < pen_room(&pen)) {
            pen_text(&pen, STYLE_BOLD, key->short_keys);
            pen_printf(&pen, ROLE_FAINT, " %s", _(key->footer));
            pen.x += 2;
        }
    }
}

static int rows_for(const char *text, int cols)
{
    return grid_paragraph(NULL, (struct rect){ 0, 0, cols, 0 }, 0, ROLE_PLAIN, text);
}

/* A lesson keeps room for its longest caption, so that the panes stay where they are. */
static int caption_rows(const struct scene *scene, const char *caption, int cols)
{
    const struct program *program = scene->playback->program;
    const size_t lines =
        program->lesson.has_captions ? program_main(program)->line_starts.count : 0;
    int rows = rows_for(caption, cols);
    struct buf other = { 0 };
    for (uint32_t line = 1; line <= MIN(lines, CAPTIONED_LINES); line++) {
        buf_truncate(&other, 0);
        if (caption_of_line(program, line, &other))
            rows = MAX(rows, rows_for(buf_text(&other), cols));
    }
    buf_free(&other);
    return MIN(rows, MOST_CAPTION_ROWS);
}

/* Returns how many rows it took from above `foot`. */
static int draw_caption(const struct scene *scene, struct grid *grid, struct rect foot)
{
    struct buf caption = { 0 };
    if (scene->view->caption)
        buf_puts(&caption, scene->view->caption);
    else
        caption_at(scene->playback, scene->step, &caption);
    const int rows = caption_rows(scene, buf_text(&caption), foot.cols - 2);
    const int used =
        grid_paragraph(grid, (struct rect){ foot.x + 2, foot.y - rows, foot.cols - 2, rows }, 0,
                       ROLE_EVENT | STYLE_BOLD, buf_text(&caption));
    for (int row = 0; row < used; row++) {
        struct pen pen = pen_in(grid, (struct rect){ foot.x, foot.y - rows, 1, rows }, row);
        pen_text(&pen, ROLE_EVENT, "┃");
    }
    buf_free(&caption);
    return rows;
}

static void draw_body(const struct scene *scene, struct grid *grid, struct rect body)
{
    draw_rule(grid, (struct rect){ 0, body.y + body.rows, grid->cols, 1 });
    if (scene->view->overlay == OVERLAY_HELP)
        help_draw(scene, grid, body);
    else if (scene->view->overlay == OVERLAY_WHY)
        why_draw(scene, grid, body);
    else if (scene->view->timeline)
        timeline_draw(scene, grid, body);
    else
        draw_panes(scene, grid, body);
    if (scene->view->overlay == OVERLAY_CLICKS)
        clicks_draw(scene, grid, body);
}

void scene_draw(const struct scene *given, struct grid *grid)
{
    if (draw_if_too_small(grid))
        return;
    struct scene scene = *given;
    scene.tall = grid->rows >= TALL_ROWS;
    const struct rect foot = { 1, grid->rows - FOOT_ROWS + 1, grid->cols - 2, FOOT_ROWS - 1 };
    const int caption = scene.view->overlay == OVERLAY_HELP ? 0 : draw_caption(&scene, grid, foot);
    draw_header(&scene, grid);
    draw_body(&scene, grid,
              (struct rect){ 0, 1, grid->cols, grid->rows - 1 - FOOT_ROWS - caption });
    draw_explanation(&scene, grid, foot);
    draw_footer(scene.view, pen_in(grid, foot, 2));
}
