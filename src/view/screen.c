#include "view/screen.h"

#include "base/text.h"
#include "explain/captions.h"
#include "explain/narrate.h"
#include "explain/words.h"
#include "view/answer_sheet.h"
#include "view/clicks.h"
#include "view/files.h"
#include "view/header.h"
#include "view/panes.h"
#include "view/source_pane.h"
#include "view/stage.h"
#include "view/why.h"

#include <string.h>

enum {
    FOOT_ROWS = 4, /* a rule, two sentences and the keys */
    MOST_CAPTION_ROWS = 3,
    CAPTIONED_LINES = 500,
    MARGIN_COLS = 2, /* for the mark before a sentence or a caption */
    HOST_COLS = 8,
    HELP_ROWS = 20,
    FEWEST_SHEET_ROWS = 12, /* for the keys to stand under the glossary */
    KEPT_HINTS = 2,         /* the last in the footer, for help and for quitting */
};

static int rows_for(const char *text, int cols)
{
    return grid_paragraph(NULL, (struct rect){ 0, 0, cols, 0 }, 0, ROLE_PLAIN, text);
}

static int longest_caption(const struct program *program, int cols)
{
    const size_t lines =
        program->lesson.has_captions ? program_main(program)->line_starts.count : 0;
    int rows = rows_for(_(buf_text(&program->lesson.fields[LESSON_POINT])), cols);
    struct buf caption = { 0 };
    for (uint32_t line = 1; line <= MIN(lines, CAPTIONED_LINES); line++) {
        buf_truncate(&caption, 0);
        if (caption_of_line(program, line, &caption))
            rows = MAX(rows, rows_for(buf_text(&caption), cols));
    }
    buf_free(&caption);
    return rows;
}

/* A lesson keeps room for its longest caption, so that the panes stay where they are. */
static int caption_rows(const struct scene *scene, int cols)
{
    struct stage *stage = scene->stage;
    cols -= MARGIN_COLS + 1;
    if (scene->view->paired)
        return 1;
    if (scene->view->caption)
        return MIN(rows_for(scene->view->caption, cols), MOST_CAPTION_ROWS);
    if (stage->caption_cols != cols) {
        stage->caption_cols = cols;
        stage->caption_rows =
            MIN(longest_caption(scene->playback->program, cols), MOST_CAPTION_ROWS);
    }
    return stage->caption_rows;
}

static struct rect body_of(const struct scene *scene, int cols, int rows)
{
    return (struct rect){ 0, 1, cols, rows - 1 - FOOT_ROWS - caption_rows(scene, cols) };
}

static void draw_caption(const struct scene *scene, struct grid *grid, struct rect body)
{
    struct rect area = { MARGIN_COLS, body.y + body.rows + 1, grid->cols - MARGIN_COLS - 1,
                         caption_rows(scene, grid->cols) };
    struct buf caption = { 0 };
    if (scene->view->caption)
        buf_puts(&caption, scene->view->caption);
    else if (!scene->view->hides_next)
        caption_at(scene->playback, scene->step, &caption);
    if (scene->view->hides_keys)
        drop_key_hints(&caption);
    const int used = grid_paragraph(grid, area, 0, ROLE_EVENT | STYLE_BOLD, buf_text(&caption));
    area.x = 0;
    for (int row = 0; row < used; row++) {
        struct pen pen = pen_in(grid, area, row);
        pen_text(&pen, ROLE_EVENT, "┃");
    }
    buf_free(&caption);
}

/* Each callback that the sentence names gets the colour that it has in the panes. */
static void draw_sentence(const struct scene *scene, const struct mentions *mentions,
                          cell_style style, const char *text, struct pen pen)
{
    const struct pen start = pen;
    pen_text(&pen, style, text);
    for (size_t i = 0; i < mentions->count && (style & STYLE_ROLE) != ROLE_ERROR; i++) {
        const struct mention *mention = &mentions->items[i];
        const char *found = mention->words.length ? strstr(text, mention->words.bytes) : NULL;
        if (!found)
            continue;
        pen = start;
        pen.x += text_cols(text) - text_cols(found);
        pen_text(&pen, style_for_label(scene->trace, mention->label) | STYLE_BOLD,
                 mention->words.bytes);
    }
}

/* While a callback plays through, the words stay still, so that the eye can go to the work. */
static struct narration narration_for(const struct scene *scene, int cols)
{
    if (!scene->moving || !scene->running)
        return narrate(scene->playback, scene->step, cols);
    const size_t first_statement = trace_callback(scene->trace, scene->callback)->begin + 1;
    struct narration narration = narrate(scene->playback, MIN(scene->step, first_statement), cols);
    buf_truncate(&narration.next, 0);
    return narration;
}

static void draw_happened(const struct scene *scene, const struct narration *narration,
                          struct pen pen)
{
    draw_sentence(scene, &narration->mentions,
                  (narration->trouble ? ROLE_ERROR : ROLE_PLAIN) | STYLE_BOLD,
                  buf_text(&narration->happened), pen);
}

static void draw_hints(const struct view *view, struct pen pen)
{
    const int gap = 2;
    VEC(const struct key_help *) hints = { 0 };
    const struct key_help *key;
    for (size_t i = 0; (key = view->key_at(i)); i++) {
        if (key->footer)
            vec_push(&hints, key);
    }
    int room = pen_room(&pen) + gap;
    for (size_t i = 0; i < hints.count; i++) {
        const size_t next = (i + hints.count - KEPT_HINTS) % hints.count;
        const int cols =
            text_cols(hints.items[next]->short_keys) + 1 + text_cols(_(hints.items[next]->footer));
        if (cols + gap <= room)
            room -= cols + gap;
        else
            hints.items[next] = NULL;
    }
    vec_each (const struct key_help *, hint, &hints) {
        if (!*hint)
            continue;
        pen_text(&pen, STYLE_BOLD, (*hint)->short_keys);
        pen_printf(&pen, ROLE_FAINT, " %s", _((*hint)->footer));
        pen.x += gap;
    }
    vec_free(&hints);
}

/* What loopscope has to say of itself stands in place of the keys. */
static void draw_footer(const struct view *view, const struct buf *aside, struct grid *grid)
{
    struct pen pen = pen_in(grid, (struct rect){ 1, grid->rows - 1, grid->cols - 2, 1 }, 0);
    grid_clear(grid, (struct rect){ 0, pen.y, grid->cols, 1 });
    if (view->status) {
        pen_text(&pen, STYLE_BOLD, view->status);
        return;
    }
    if (aside->length && (view->paired || !view->caption)) {
        pen_text(&pen, ROLE_EVENT, aside->bytes);
        return;
    }
    if (view->badge)
        pen_right(&pen, STYLE_REVERSE, view->badge);
    if (view->key_at && !view->hides_keys)
        draw_hints(view, pen);
}

/* The reason for a stop goes on in the second line, if nothing else needs that. */
static void spill_over(const struct scene *scene, struct narration *narration, int cols)
{
    if (!narration->trouble || narration->next.length || scene->event->kind != EVENT_FINISH)
        return;
    struct buf whole = { 0 };
    narrate_happened(scene->playback, scene->step, 2 * cols, &whole);
    const size_t bytes = text_wrap(buf_text(&whole), cols);
    const char *rest = buf_text(&whole) + bytes;
    buf_truncate(&narration->happened, 0);
    buf_add(&narration->happened, buf_text(&whole), bytes);
    buf_puts(&narration->next, rest + strspn(rest, " "));
    buf_free(&whole);
}

/* The marks before the two sentences are those that the source has at the code they speak of. */
static void draw_explanation(const struct scene *scene, struct grid *grid, bool marks_source)
{
    const struct rect area = { 0, grid->rows - FOOT_ROWS + 1, grid->cols, 2 };
    struct narration narration = narration_for(scene, area.cols - MARGIN_COLS);
    spill_over(scene, &narration, area.cols - MARGIN_COLS);
    if (scene->view->hides_keys) {
        drop_key_hints(&narration.next);
        drop_key_hints(&narration.aside);
    }
    struct pen first = pen_in(grid, area, 0);
    struct pen second = pen_in(grid, area, 1);
    const bool tells_of_code = narration.doer.line || scene->event->kind == EVENT_END;
    const bool at_end = scene->event->kind == EVENT_FINISH;
    pen_text(&first, ROLE_PLAIN, tells_of_code ? "✓ " : "  ");
    draw_happened(scene, &narration, first);
    pen_text(&second, ROLE_PLAIN, narration.next.length && !at_end ? "▶ " : "  ");
    if (scene->view->hides_next && !at_end && narration.next.length)
        pen_text(&second, ROLE_EVENT | STYLE_BOLD, _("What runs next? Space shows the answer."));
    else
        draw_sentence(scene, &narration.mentions,
                      narration.race ? ROLE_EVENT | STYLE_BOLD : ROLE_PLAIN,
                      buf_text(&narration.next), second);
    draw_footer(scene->view, &narration.aside, grid);
    if (marks_source)
        source_mark_done(scene, narration.doer, grid);
    narration_free(&narration);
}

void screen_fit(const struct scene *scene, int cols, int rows)
{
    stage_fit(scene, scene->view->calls ? ARRANGE_CALLS : ARRANGE_RUN, body_of(scene, cols, rows));
}

struct rect screen_sheet_area(const struct view *view, int cols, int rows)
{
    struct rect area = { 0, 1, cols, rows - 1 - FOOT_ROWS };
    if (view->overlay == OVERLAY_GLOSSARY && area.rows >= HELP_ROWS + FEWEST_SHEET_ROWS)
        area.rows -= HELP_ROWS;
    return area;
}

/* For the overlays that take the place of the panes. */
static void draw_cover(const struct scene *scene, struct grid *grid)
{
    const struct view *view = scene->view;
    const struct rect body = { 0, 1, grid->cols, grid->rows - 1 - FOOT_ROWS };
    const struct rect sheet = screen_sheet_area(view, grid->cols, grid->rows);
    draw_rule(grid, (struct rect){ 0, body.y + body.rows, grid->cols, 1 });
    if (view->overlay == OVERLAY_HELP)
        help_draw(scene, grid, body);
    else if (view->overlay == OVERLAY_WHY)
        (view->question.kind == ASKS_ORDER ? why_draw : answer_draw)(scene, grid, body);
    else
        sheet_draw(&view->sheet, grid, sheet);
    if (sheet.rows < body.rows)
        help_draw(scene, grid, (struct rect){ 0, sheet.y + sheet.rows, body.cols, HELP_ROWS });
}

void screen_draw(const struct scene *scene, struct grid *grid)
{
    if (draw_if_too_small(grid))
        return;
    const enum overlay overlay = scene->view->overlay;
    const bool covered = overlay == OVERLAY_HELP || overlay == OVERLAY_WHY ||
                         overlay == OVERLAY_GLOSSARY || overlay == OVERLAY_INTRO;
    const struct rect body = body_of(scene, grid->cols, grid->rows);
    header_draw(scene, grid);
    if (covered) {
        draw_cover(scene, grid);
    } else {
        screen_fit(scene, grid->cols, grid->rows);
        panes_draw(scene, grid);
        draw_caption(scene, grid, body);
    }
    draw_explanation(scene, grid, !covered);
    if (overlay == OVERLAY_CLICKS)
        clicks_draw(scene, grid, body);
    else if (overlay == OVERLAY_FILES)
        files_draw(scene, grid, body);
}

static void draw_half(const struct scene *scene, struct grid *grid, bool right)
{
    struct rect body = body_of(scene, grid->cols, grid->rows);
    const int divider = (grid->cols - 1) / 2;
    body.x = right ? divider + 1 : 0;
    body.cols = right ? grid->cols - body.x : divider;
    stage_fit(scene, ARRANGE_HALF, body);
    panes_draw(scene, grid);

    struct pen pen =
        pen_in(grid, (struct rect){ 1, grid->rows - FOOT_ROWS + 1, grid->cols - 1, 2 }, right);
    pen_text(&pen, ROLE_FAINT, host_name(scene->playback->scenario.host));
    pen.x = 1 + HOST_COLS;
    struct narration narration = narration_for(scene, pen_room(&pen));
    draw_happened(scene, &narration, pen);
    if (!right || narration.aside.length)
        draw_footer(scene->view, &narration.aside, grid);
    narration_free(&narration);
}

void screen_draw_left(const struct scene *scene, struct grid *grid)
{
    const struct rect body = body_of(scene, grid->cols, grid->rows);
    header_draw(scene, grid);
    draw_half(scene, grid, false);
    for (int row = 0; row <= body.rows; row++) {
        struct pen pen =
            pen_in(grid, (struct rect){ (grid->cols - 1) / 2, body.y, 1, grid->rows }, row);
        pen_text(&pen, ROLE_PLAIN, "┃");
    }
    draw_caption(scene, grid, body);
}

void screen_draw_right(const struct scene *scene, struct grid *grid)
{
    draw_half(scene, grid, true);
}
