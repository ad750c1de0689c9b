#include "view/quiz_sheet.h"

#include "base/text.h"
#include "explain/narrate.h"
#include "explain/words.h"
#include "view/panes.h"

enum {
    FOOT_ROWS = 2, /* a rule, and the keys */
    ANSWER_COLS = 30,
};

void quiz_sheet_init(struct quiz_sheet *sheet, const struct quiz *quiz)
{
    *sheet = (struct quiz_sheet){ .quiz = quiz,
                                  .view = view_default(),
                                  .most_options = (int)quiz_options(quiz).count };
    sheet->view.quiz = sheet;
}

void quiz_sheet_free(struct quiz_sheet *sheet)
{
    stage_free(&sheet->stage);
    buf_free(&sheet->typed);
    buf_free(&sheet->message);
}

struct scene quiz_sheet_scene(struct quiz_sheet *sheet)
{
    sheet->view.hides_comments = !quiz_over(sheet->quiz);
    return scene_at(&sheet->quiz->playback, 0, &sheet->view, &sheet->stage);
}

void quiz_say_score(const struct quiz *quiz, struct buf *out)
{
    say(out, N_("Score: {n} of {line}"),
        (struct blanks){ .n = (int64_t)quiz->right, .line = (uint32_t)quiz->asked });
}

static void draw_title(const struct scene *scene, enum pane pane, struct pen *pen)
{
    const bool over = quiz_over(scene->view->quiz->quiz);
    pen_text(pen, STYLE_BOLD,
             pane == PANE_INPUTS  ? _("What the user does")
             : pane == PANE_KNOWN ? _("Printed so far")
             : over               ? _("That is all")
                                  : _("What prints next?"));
}

static size_t count_inputs(const struct scene *scene, enum pane pane)
{
    (void)pane;
    return scene->playback->scenario.inputs.count;
}

static int rows_for_inputs(const struct scene *scene, int cols)
{
    (void)cols;
    return (int)count_inputs(scene, PANE_INPUTS);
}

static size_t draw_inputs(const struct scene *scene, enum pane pane, struct grid *grid,
                          struct rect area, size_t first)
{
    const size_t count = count_inputs(scene, pane);
    const size_t shown = MIN(count - first, (size_t)area.rows);
    for (size_t i = 0; i < shown; i++) {
        const struct input *input = &scene->playback->scenario.inputs.items[first + i];
        struct pen pen = pen_in(grid, area, (int)i);
        struct buf text = { 0 };
        narrate_input(input, &text);
        pen.x++;
        pen_text(&pen, ROLE_EVENT | STYLE_BOLD, text.bytes);
        buf_free(&text);
    }
    return count - shown;
}

static size_t count_known(const struct scene *scene, enum pane pane)
{
    (void)pane;
    return scene->view->quiz->quiz->known;
}

static int rows_for_known(const struct scene *scene, int cols)
{
    (void)cols;
    return (int)MIN(scene->view->quiz->quiz->lines.count, MOST_OPTIONS);
}

static size_t draw_known(const struct scene *scene, enum pane pane, struct grid *grid,
                         struct rect area, size_t first)
{
    (void)pane;
    static const char *const marks[] = {
        [ANSWER_NONE] = "   ", [ANSWER_RIGHT] = " ✓ ", [ANSWER_WRONG] = " ✗ "
    };
    const struct quiz *quiz = scene->view->quiz->quiz;
    const size_t shown = MIN(quiz->known - first, (size_t)area.rows);
    for (size_t i = first; i < first + shown; i++) {
        struct pen pen = pen_in(grid, area, (int)(i - first));
        pen_text(&pen, quiz->answers[i] == ANSWER_WRONG ? ROLE_ERROR : ROLE_IMMEDIATE,
                 marks[quiz->answers[i]]);
        if (quiz->answers[i] == ANSWER_WRONG)
            pen_right(&pen, ROLE_FAINT, _("missed"));
        pen_text(&pen, ROLE_PLAIN, quiz->lines.items[i].text);
    }
    return quiz->known - shown;
}

static int rows_for_options(const struct scene *scene, int cols)
{
    (void)cols;
    return MAX(scene->view->quiz->most_options, 1);
}

static int cols_for_options(const struct scene *scene)
{
    int cols = 0;
    vec_each (const struct printed_line, line, &scene->view->quiz->quiz->lines)
        cols = CLAMP(text_cols(line->text), cols, 2 * ANSWER_COLS);
    return cols + 5;
}

/* An option that is too long loses as much of its start as it takes to show where it differs. */
static void add_option(const struct quiz_options *options, size_t index, int cols, struct buf *out)
{
    const char *text = options->texts[index];
    size_t shared = 0;
    for (size_t i = 0; i < options->count; i++) {
        size_t same = 0;
        while (i != index && text[same] && text[same] == options->texts[i][same])
            same++;
        shared = MAX(shared, same);
    }
    const char *rest = text;
    while (rest < text + shared && text_cols(rest) > cols - (rest > text) &&
           (int)(text + shared - rest) > cols / 2)
        rest += text_glyph(rest).bytes;
    buf_puts(out, rest > text ? "…" : "");
    buf_puts(out, rest);
}

static size_t draw_options(const struct scene *scene, enum pane pane, struct grid *grid,
                           struct rect area, size_t first)
{
    (void)first;
    const struct quiz_sheet *sheet = scene->view->quiz;
    const struct quiz_options options = quiz_options(sheet->quiz);
    for (size_t i = 0; i < MIN(options.count, (size_t)area.rows); i++) {
        const bool chosen = i == sheet->chosen && !sheet->typing;
        struct pen pen = pen_in(grid, area, (int)i);
        pane_mark_item(grid, pane, i, (struct rect){ pen.x, pen.y, area.cols, 1 });
        pen_text(&pen, ROLE_MICROTASK | STYLE_BOLD, chosen ? "▶" : " ");
        pen_printf(&pen, ROLE_FAINT, " %c) ", quiz_first_key(&options) + (int)i);
        struct buf text = { 0 };
        add_option(&options, i, pen_room(&pen), &text);
        pen_text(&pen, chosen ? ROLE_MICROTASK | STYLE_BOLD : ROLE_PLAIN, buf_text(&text));
        buf_free(&text);
    }
    return 0;
}

const struct pane_type inputs_pane = {
    .flags = PANE_OPTIONAL,
    .least_rows = 3,
    .least_cols = ANSWER_COLS,
    .weight = 4,
    .rows = rows_for_inputs,
    .items = count_inputs,
    .title = draw_title,
    .draw = draw_inputs,
};

const struct pane_type known_pane = {
    .flags = PANE_FOLLOWS_END,
    .least_cols = 20,
    .growth = 1,
    .rows = rows_for_known,
    .items = count_known,
    .title = draw_title,
    .draw = draw_known,
};

const struct pane_type options_pane = {
    .flags = PANE_RIGID,
    .least_cols = 22,
    .rows = rows_for_options,
    .cols = cols_for_options,
    .title = draw_title,
    .draw = draw_options,
};

static void draw_foot(const struct quiz_sheet *sheet, struct pen pen)
{
    if (sheet->typing) {
        const char *tail = buf_text(&sheet->typed);
        pen_right(&pen, ROLE_FAINT, _("Enter checks, Esc cancels"));
        while (text_cols(tail) > pen_room(&pen) - 3)
            tail += text_glyph(tail).bytes;
        pen_printf(&pen, ROLE_PLAIN, "> %s_", tail);
    } else if (quiz_over(sheet->quiz)) {
        pen_text(&pen, ROLE_FAINT, _("Enter step through it  q quit"));
    } else {
        pen_text(&pen, ROLE_FAINT,
                 _("↓↑ Enter, or its key, answers  t type the whole order  j k scroll  q quit"));
    }
}

/* Of a source that is too long, the lines that have still to print are brought into view. */
static void scroll_to_question(struct quiz_sheet *sheet, const struct scene *scene)
{
    const struct quiz *quiz = sheet->quiz;
    const struct code_rows *rows = stage_rows_of(scene, 1);
    size_t first = SIZE_MAX;
    size_t last = 0;
    for (size_t i = quiz->known; i < quiz->lines.count; i++) {
        const struct event *output = &scene->trace->events.items[quiz->lines.items[i].printed];
        const struct frame *frame = trace_frame(scene->trace, output->frame);
        if (frame->source == 1) {
            first = MIN(first, code_row_of_line(rows, frame->line));
            last = MAX(last, code_row_of_line(rows, frame->line + 1));
        }
    }
    sheet->view.scrolled = PANE_SOURCE;
    sheet->view.scrolled_to = MIN(first, pane_first_ending_at(scene, PANE_SOURCE, last));
}

/* A message stands on the rule, so that it takes no row from the source. */
static void draw_message(const struct quiz_sheet *sheet, struct pen pen)
{
    if (sheet->message.length)
        pen_printf(&pen, STYLE_BOLD, " %s ", sheet->message.bytes);
    else if (sheet->typing)
        pen_printf(&pen, ROLE_PLAIN, " %s ", _("Type the lines, with spaces or commas between."));
}

void quiz_sheet_draw(struct quiz_sheet *sheet, struct grid *grid)
{
    if (draw_if_too_small(grid))
        return;
    const struct quiz *quiz = sheet->quiz;
    const struct scene scene = quiz_sheet_scene(sheet);
    const struct rect inset = { 1, 0, grid->cols - 2, grid->rows };
    struct pen pen = pen_in(grid, inset, 0);
    struct buf score = { 0 };
    quiz_say_score(quiz, &score);
    pen_right(&pen, STYLE_BOLD, score.bytes);
    pen_text(&pen, STYLE_BOLD, program_main(quiz->playback.program)->name);
    pen_printf(&pen, ROLE_PLAIN, " · %s · %s", host_name(quiz->playback.scenario.host), _("quiz"));
    buf_free(&score);

    stage_fit(&scene, ARRANGE_QUIZ, (struct rect){ 0, 1, grid->cols, grid->rows - 1 - FOOT_ROWS });
    if (sheet->view.scrolled == PANE_COUNT)
        scroll_to_question(sheet, &scene);
    panes_draw(&scene, grid);
    draw_message(sheet, pen_in(grid, inset, grid->rows - 2));
    draw_foot(sheet, pen_in(grid, inset, grid->rows - 1));
}
