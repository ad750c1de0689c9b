/* The frame of the screen: header, panes, explanation and keys. */
#include "base/text.h"
#include "explain/narrate.h"
#include "explain/words.h"
#include "view/clicks.h"
#include "view/panes.h"
#include "view/why.h"

enum {
    TALL_ROWS = 32,
    FOOT_ROWS = 4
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

cell_style style_for_label(const struct trace *trace, uint32_t label)
{
    return theme_role_for(trace_label(trace, label)->work);
}

struct pen rule_with_title(struct grid *grid, struct rect area)
{
    struct pen pen = pen_in(grid, area, 0);
    pen_fill(&pen, ROLE_FAINT, "─", pen.right);
    pen.x = area.x + 1;
    pen.right--;
    pen_text(&pen, ROLE_PLAIN, " ");
    return pen;
}

struct rect draw_box(struct grid *grid, struct rect box, const char *title)
{
    grid_clear(grid, box);
    for (int row = 0; row < box.rows; row++) {
        const bool top = row == 0;
        const bool edge = top || row == box.rows - 1;
        struct pen pen = pen_in(grid, box, row);
        pen_text(&pen, ROLE_PLAIN, edge ? (top ? "╭" : "╰") : "│");
        if (top)
            pen_printf(&pen, STYLE_BOLD, " %s ", title);
        pen_fill(&pen, ROLE_PLAIN, edge ? "─" : " ", pen.right - 1);
        pen_text(&pen, ROLE_PLAIN, edge ? (top ? "╮" : "╯") : "│");
    }
    return (struct rect){ box.x + 2, box.y + 1, box.cols - 4, box.rows - 2 };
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

size_t first_in_view(size_t items, size_t kept_in_view, int rows)
{
    const size_t room = (size_t)rows;
    const size_t above = room / 2;
    return items <= room ? 0 : MIN(MAX(kept_in_view, above) - above, items - room);
}

static void draw_hidden_counts(struct pen *title, size_t above, size_t below)
{
    struct buf text = { 0 };
    if (above)
        buf_printf(&text, " ↑%zu", above);
    if (below)
        buf_printf(&text, " ↓%zu", below);
    if (text.length) {
        buf_printf(&text, " %s ", _("more"));
        pen_right(title, ROLE_PLAIN, text.bytes);
    }
    buf_free(&text);
}

static void reverse_row(struct grid *grid, struct rect area, int row)
{
    grid_cell(grid, area.x, area.y + row)->code = U'›';
    for (int x = area.x; x < area.x + area.cols; x++)
        grid_cell(grid, x, area.y + row)->style = ROLE_PLAIN | STYLE_REVERSE;
}

static void draw_pane(const struct scene *scene, enum pane pane, struct grid *grid,
                      struct rect place)
{
    const struct pane_type *type = pane_type_of(pane);
    const struct rect area = { place.x, place.y + 1, place.cols, place.rows - 1 };
    const size_t items = type->items(scene, pane);
    const bool focused = scene->view->focus == pane;
    const size_t selected =
        focused ? MIN(scene->view->selected, pane_last_selectable(scene, pane)) : 0;
    const size_t first = first_in_view(items,
                                       focused        ? selected
                                       : type->follow ? type->follow(scene)
                                                      : 0,
                                       area.rows);

    struct pen title = rule_with_title(grid, place);
    draw_hidden_counts(&title, first, items - MIN(items, first + (size_t)area.rows));
    type->title(scene, pane, &title);
    pen_fill(&title, ROLE_PLAIN, " ", title.x + 1);
    type->draw(scene, pane, grid, area, first);
    if (focused)
        reverse_row(grid, area, (int)(selected - first));
}

static void draw_divider(struct grid *grid, struct rect body, int column, const struct rect *places)
{
    for (int y = body.y; y <= body.y + body.rows; y++) {
        bool sides[2] = { false, false };
        for (enum pane pane = 0; pane < PANE_COUNT; pane++)
            sides[pane >= PANE_RING] |= places[pane].rows && places[pane].y == y;
        const char *glyph = sides[0] ? (sides[1] ? "┼" : "┤") : (sides[1] ? "├" : "│");
        if (y == body.y || y == body.y + body.rows)
            glyph = y == body.y ? "┬" : "┴";
        struct pen pen = pen_in(grid, (struct rect){ column, y, 1, 1 }, 0);
        pen_text(&pen, ROLE_FAINT, glyph);
    }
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

static void draw_too_small(struct grid *grid)
{
    struct buf text = { 0 };
    say(&text,
        N_("loopscope needs a terminal of 80x24, and this one is {n}x{line}. Enlarge it, or press q."),
        (struct blanks){ .n = grid->cols, .line = (uint32_t)grid->rows });
    grid_paragraph(grid, (struct rect){ 0, 0, grid->cols, grid->rows }, 0, ROLE_PLAIN, text.bytes);
    buf_free(&text);
}

void scene_draw(const struct scene *given, struct grid *grid)
{
    if (grid->cols < SMALLEST_COLS || grid->rows < SMALLEST_ROWS) {
        draw_too_small(grid);
        return;
    }
    struct scene scene = *given;
    scene.tall = grid->rows >= TALL_ROWS;
    const struct rect body = { 0, 1, grid->cols, grid->rows - 1 - FOOT_ROWS };
    const struct rect foot = { 1, grid->rows - FOOT_ROWS + 1, grid->cols - 2, FOOT_ROWS - 1 };
    struct pen rule = pen_in(grid, (struct rect){ 0, body.y + body.rows, grid->cols, 1 }, 0);
    pen_fill(&rule, ROLE_FAINT, "─", rule.right);

    draw_header(&scene, grid);
    if (scene.view->overlay == OVERLAY_HELP)
        help_draw(&scene, grid, body);
    else if (scene.view->overlay == OVERLAY_WHY)
        why_draw(&scene, grid, body);
    else if (scene.view->timeline)
        timeline_draw(&scene, grid, body);
    else
        draw_panes(&scene, grid, body);
    if (scene.view->overlay == OVERLAY_CLICKS)
        clicks_draw(&scene, grid, body);
    draw_explanation(&scene, grid, foot);
    draw_footer(scene.view, pen_in(grid, foot, 2));
}
