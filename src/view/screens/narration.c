/*
 * The words under the panes. One bright sentence says what has happened: the author's caption if
 * there is one. A dim one says what is next, and a note has a row of its own above them.
 */
#include "base/text.h"
#include "explain/captions.h"
#include "explain/narrate.h"
#include "explain/words.h"
#include "view/draw/widgets.h"
#include "view/screens/parts.h"
#include "view/screens/vote.h"

enum {
    MARGIN_COLS = 2, /* for the mark before a sentence */
    MOST_ROWS = 4,   /* of one caption or note */
    CAPTIONED_LINES = 500,
    LONGEST_SENTENCE = 110,
    WRAP_LOSS_COLS = 8,
    HOST_COLS = 8,
    PAIR_ROWS = 4,
};

static int all_rows_for(const char *text, int cols)
{
    return grid_paragraph(NULL, (struct rect){ 0, 0, cols - MARGIN_COLS, 0 }, 0, ROLE_PLAIN, text);
}

static int rows_for(const char *text, int cols)
{
    return MIN(all_rows_for(text, cols), MOST_ROWS);
}

static int sentence_rows(int cols)
{
    return cols < STANDARD_COLS ? 2 : 1;
}

/* A step's sentence may have a note above it. A lesson's point has one only for a finding. */
static int rows_above_next(const struct program *program, bool has_findings, int cols)
{
    const size_t lines =
        program->lesson.has_captions ? program_main(program)->line_starts.count : 0;
    int rows = sentence_rows(cols);
    SCOPED struct buf caption = { 0 };
    for (uint32_t line = 1; line <= MIN(lines, CAPTIONED_LINES); line++) {
        buf_truncate(&caption, 0);
        if (caption_of_line(program, line, &caption))
            rows = MAX(rows, rows_for(buf_text(&caption), cols));
    }
    return MAX(rows + 1,
               rows_for(_(lesson_field(&program->lesson, LESSON_POINT)), cols) + has_findings);
}

int narration_rows(const struct scene *scene, int cols)
{
    const struct view *view = scene->view;
    struct layout *layout = scene->layout;
    const int said = view->longest_caption ? all_rows_for(view->longest_caption, cols) : 1;
    if (view->paired && cols >= STANDARD_COLS)
        return MAX(PAIR_ROWS, said + 1);
    if (layout->narration_cols != cols) {
        layout->narration_cols = cols;
        layout->narration_rows =
            rows_above_next(scene->playback->program, layout->extents.has_findings, cols);
    }
    const int given =
        view->caption && !view->has_tour_sentence ? rows_for(view->caption, cols) + 1 : 0;
    return MAX(MAX(layout->narration_rows, given) + sentence_rows(cols),
               said + (view->voting || view->has_votes ? vote_rows(cols) : 1));
}

/* Draws text that ends above a row, and moves that row up past it. What is too long ends in "…". */
static struct rect draw_above(struct grid *grid, int *y, int rows, cell_style style,
                              const char *text)
{
    const struct rect area = { MARGIN_COLS, *y -= rows, grid->cols - MARGIN_COLS, rows };
    grid_clear(grid, (struct rect){ 0, area.y, grid->cols, rows });
    for (int row = 0; row < rows && *text; row++) {
        const size_t bytes = row + 1 < rows ? text_wrap(text, area.cols) : strlen(text);
        struct pen pen = pen_in(grid, area, row);
        pen_bytes(&pen, style, text, bytes);
        text += bytes + strspn(text + bytes, " ");
    }
    return area;
}

/* Returns the row above which the next may go. */
static int draw_note(struct grid *grid, int y, bool is_error, const char *text)
{
    const cell_style style = is_error ? ROLE_ERROR : ROLE_PLAIN;
    const struct rect area = draw_above(grid, &y, rows_for(text, grid->cols), style, text);
    struct pen pen = pen_in(grid, (struct rect){ 0, area.y, MARGIN_COLS, area.rows }, 0);
    pen_text(&pen, style | STYLE_BOLD, is_error ? "!" : "›");
    return y;
}

/* Each callback that a sentence names gets the colour that it has in the panes. */
static void colour_mentions(const struct scene *scene, const struct mentions *mentions,
                            const char *text, struct grid *grid, struct rect area)
{
    for (size_t i = 0; i < mentions->count && area.rows == 1; i++) {
        const struct mention *mention = &mentions->items[i];
        const char *found = mention->words.length ? strstr(text, mention->words.bytes) : NULL;
        if (!found)
            continue;
        struct pen pen = pen_in(grid, area, 0);
        const cell_style weight = grid_cell(grid, area.x, area.y)->style & STYLE_BOLD;
        pen.x += text_cols(text) - text_cols(found);
        pen_text(&pen, scene_style_of(scene, mention->label) | weight, mention->words.bytes);
    }
}

/* The words do not change during motion, so that the user can watch what moves. */
static struct narration narration_for(const struct scene *scene, int cols)
{
    if (scene->moving && scene->event->kind == EVENT_LOOP && !scene->event->value &&
        scene->event->rule != RULE_WAITS_MESSAGE) {
        struct narration narration = { 0 };
        buf_puts(&narration.happened, _("The stack is empty, so the loop looks for work."));
        return narration;
    }
    if (!scene->moving || !scene->running)
        return narrate(scene->playback, scene->step, cols);
    const size_t begin = trace_callback(scene->trace, scene->callback)->begin;
    struct narration narration = narrate(scene->playback, begin, cols);
    buf_truncate(&narration.next, 0);
    return narration;
}

/* The reason for a stop quotes the program, and may go on in the row above. */
static void lengthen_stop(const struct scene *scene, struct narration *narration, int cols)
{
    if (!narration->is_error || scene->event->kind != EVENT_FINISH || narration->aside.length ||
        narration->finding.length)
        return;
    buf_truncate(&narration->happened, 0);
    narrate_happened(scene->playback, scene->step, cols, &narration->happened);
}

/*
 * A screen suggests only one key: Space at the start, and later the caption's before any other. At
 * the end, the key that lists all findings goes before the one for a single cause.
 */
static void choose_words(const struct scene *scene, struct narration *narration,
                         struct buf *caption)
{
    const bool at_end = run_ends_at(scene->run, scene->run_step);
    if (scene->view->caption)
        buf_puts(caption, scene->view->caption);
    else if (!scene->view->hides_next && !(at_end && narration->is_error) &&
             !(scene->moving && scene->running))
        caption_at(scene->playback, scene->step, caption);
    if (scene->event->kind == EVENT_START || scene->view->message)
        drop_key_hints(caption);
    struct buf *const by_rank[] = { caption, &narration->aside,
                                    at_end ? &narration->next : &narration->finding,
                                    at_end ? &narration->finding : &narration->next };
    bool has_hint = scene->view->hides_keys;
    for (size_t i = 0; i < COUNT_OF(by_rank); i++) {
        if (has_hint)
            drop_key_hints(by_rank[i]);
        has_hint |= has_key_hint(buf_text(by_rank[i]));
    }
    if (at_end && caption->length && !narration->next.length)
        buf_puts(&narration->next, buf_text(&narration->happened));
    if (scene->view->hides_next && !at_end)
        buf_truncate(&narration->next, 0);
}

static void draw_side_bar(const struct scene *scene, struct grid *grid, int top, int bottom)
{
    for (int y = top; y < bottom; y++) {
        struct pen pen = pen_in(grid, (struct rect){ 0, y, 1, 1 }, 0);
        pen_text(&pen, scene->on_stack ? scene_style_of(scene, scene->label) : ROLE_LINE, "▌");
    }
}

static void draw_said(const struct scene *scene, struct grid *grid, int y, const char *words)
{
    draw_above(grid, &y, all_rows_for(words, grid->cols), STYLE_BOLD, words);
    draw_side_bar(scene, grid, y, grid->rows - 1);
    draw_note(grid, y, false, scene->view->message ? scene->view->message : "");
}

/* False if there is nothing to vote on here. The answer comes with its reason. */
static bool draw_vote(const struct scene *scene, struct grid *grid)
{
    const struct view *view = scene->view;
    const int rows = vote_rows(grid->cols);
    const int y = grid->rows - 1 - rows;
    if (!view->voting || scene->moving ||
        !vote_draw(scene, grid, (struct rect){ MARGIN_COLS, y, grid->cols - MARGIN_COLS, rows }))
        return false;
    FREED_BY(narration_free)
    struct narration narration = narrate(scene->playback, scene->step, grid->cols - MARGIN_COLS);
    drop_key_hints(&narration.next);
    const char *words = view->has_tour_sentence ? view->caption
                        : view->hides_next      ? _("What runs next?")
                                                : buf_text(&narration.next);
    draw_said(scene, grid, y, words);
    return true;
}

/* Whether the usual sentences give way: to nothing, to a vote, or to a tour's. */
static bool draw_instead(const struct scene *scene, struct grid *grid)
{
    if (scene->view->hides_words || (!scene->view->paired && draw_vote(scene, grid)))
        return true;
    if (scene->view->has_tour_sentence)
        narration_draw_message(scene, grid);
    return scene->view->has_tour_sentence;
}

void narration_draw(const struct scene *scene, struct grid *grid)
{
    if (draw_instead(scene, grid))
        return;
    const int rows = sentence_rows(grid->cols);
    const int cols =
        MIN(rows * (grid->cols - MARGIN_COLS) - (rows - 1) * WRAP_LOSS_COLS, LONGEST_SENTENCE);
    FREED_BY(narration_free) struct narration narration = narration_for(scene, cols);
    SCOPED struct buf caption = { 0 };
    lengthen_stop(scene, &narration, cols + grid->cols - WRAP_LOSS_COLS);
    choose_words(scene, &narration, &caption);
    const char *next = buf_text(&narration.next);
    const char *bright = buf_text(caption.length ? &caption : &narration.happened);
    const bool is_error = narration.is_error && !caption.length;

    int y = grid->rows - 1;
    draw_above(grid, &y, rows, ROLE_FAINT, next);
    const struct rect area = draw_above(grid, &y, MAX(rows_for(bright, grid->cols), 1),
                                        (is_error ? ROLE_ERROR : ROLE_PLAIN) | STYLE_BOLD, bright);
    if (!is_error && !caption.length)
        colour_mentions(scene, &narration.mentions, bright, grid, area);
    draw_side_bar(scene, grid, y, grid->rows - 1 - rows + rows_for(next, grid->cols));
    if (!scene->view->message)
        y = draw_note(grid, y, true, buf_text(&narration.finding));
    /* Above a long caption a message would cover the console, so it has the last rows instead. */
    const bool has_row_above = y > grid->rows - 1 - narration_rows(scene, grid->cols);
    if (scene->view->message && !has_row_above &&
        rows_for(scene->view->message, grid->cols) <= rows)
        draw_note(grid, grid->rows - 1, false, scene->view->message);
    else if (scene->view->message)
        draw_note(grid, y, false, scene->view->message);
    else if (caption.length && narration.is_note)
        draw_note(grid, y, narration.is_error, buf_text(&narration.happened));
    else
        draw_note(grid, y, false, buf_text(&narration.aside));
}

void narration_draw_half(const struct scene *scene, struct grid *grid)
{
    if (draw_instead(scene, grid))
        return;
    int y = grid->rows - 3;
    const struct rect row = { MARGIN_COLS + HOST_COLS, y + scene->view->is_right,
                              grid->cols - MARGIN_COLS - HOST_COLS, 1 };
    FREED_BY(narration_free) struct narration narration = narration_for(scene, row.cols);
    struct pen pen = pen_in(grid, (struct rect){ MARGIN_COLS, row.y, grid->cols, 1 }, 0);
    pen_text(&pen, ROLE_FAINT, host_name(scene->playback->scenario.host));
    pen.x = row.x;
    pen_text(&pen, narration.is_error ? ROLE_ERROR : ROLE_PLAIN, buf_text(&narration.happened));
    if (!narration.is_error)
        colour_mentions(scene, &narration.mentions, buf_text(&narration.happened), grid, row);
    draw_side_bar(scene, grid, row.y, row.y + 1);
    draw_above(grid, &y, MAX(rows_for(scene->view->caption, grid->cols), 1), STYLE_BOLD,
               scene->view->caption);
    const bool has_finding = narration.finding.length && !scene->view->message;
    drop_key_hints(&narration.finding);
    draw_note(grid, y, has_finding,
              scene->view->message ? scene->view->message
                                   : buf_text(has_finding ? &narration.finding : &narration.aside));
}

void narration_draw_message(const struct scene *scene, struct grid *grid)
{
    draw_said(scene, grid, grid->rows - 1,
              scene->view->has_tour_sentence ? scene->view->caption : "");
}
