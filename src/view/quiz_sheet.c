#include "view/quiz_sheet.h"

#include "base/text.h"
#include "explain/words.h"
#include "view/panes.h"

enum {
    ANSWER_COLS = 30
};

void quiz_say_score(const struct quiz *quiz, struct buf *out)
{
    say(out, N_("Score: {n} of {line}"),
        (struct blanks){ .n = (int64_t)quiz->right, .line = (uint32_t)quiz->asked });
}

static void draw_known(const struct quiz *quiz, struct grid *grid, struct rect area)
{
    static const char *const marks[] = {
        [ANSWER_NONE] = "   ", [ANSWER_RIGHT] = " ✓ ", [ANSWER_WRONG] = " ✗ "
    };
    const size_t first = first_in_view(quiz->known, quiz->known, area.rows - 1);
    struct pen pen = rule_with_title(grid, area);
    draw_hidden_counts(&pen, first, 0);
    pen_printf(&pen, STYLE_BOLD, "%s ", _("Printed so far"));
    for (size_t i = first; i < quiz->known; i++) {
        pen = pen_in(grid, area, (int)(i - first) + 1);
        pen_text(&pen, quiz->answers[i] == ANSWER_WRONG ? ROLE_ERROR : ROLE_IMMEDIATE,
                 marks[quiz->answers[i]]);
        if (quiz->answers[i] == ANSWER_WRONG)
            pen_right(&pen, ROLE_FAINT, _("missed"));
        pen_text(&pen, ROLE_PLAIN, quiz->lines.items[i].text);
    }
}

static void draw_options(const struct quiz_sheet *sheet, const struct quiz_options *options,
                         struct grid *grid, struct rect area)
{
    struct pen pen = rule_with_title(grid, area);
    pen_printf(&pen, STYLE_BOLD, "%s ", _("What prints next?"));
    for (size_t i = 0; i < options->count; i++) {
        const bool chosen = i == sheet->chosen && !sheet->typing;
        pen = pen_in(grid, area, (int)i + 1);
        pen_text(&pen, ROLE_MICROTASK | STYLE_BOLD, chosen ? "▶" : " ");
        pen_printf(&pen, ROLE_FAINT, " %c) ", quiz_first_key(options) + (int)i);
        pen_text(&pen, chosen ? ROLE_MICROTASK | STYLE_BOLD : ROLE_PLAIN, options->texts[i]);
    }
}

static void draw_foot(const struct quiz_sheet *sheet, struct grid *grid, struct rect foot)
{
    struct pen first = pen_in(grid, foot, 0);
    struct pen second = pen_in(grid, foot, 1);
    struct pen keys = pen_in(grid, foot, 2);
    pen_text(&first, STYLE_BOLD, buf_text(&sheet->message));
    if (quiz_over(sheet->quiz)) {
        struct buf score = { 0 };
        quiz_say_score(sheet->quiz, &score);
        pen_text(&second, STYLE_BOLD, score.bytes);
        pen_text(&keys, ROLE_FAINT, _("Enter step through it  q quit"));
        buf_free(&score);
    } else if (sheet->typing) {
        const char *tail = buf_text(&sheet->typed);
        while (text_cols(tail) > foot.cols - 3)
            tail += text_glyph(tail).bytes;
        pen_printf(&second, ROLE_PLAIN, "> %s_", tail);
        pen_text(&keys, ROLE_FAINT,
                 _("Type the lines, with spaces or commas between. Enter checks, Esc cancels"));
    } else {
        pen_text(&keys, ROLE_FAINT,
                 _("↓↑ Enter, or its key, answers  t type the whole order  j k scroll  q quit"));
    }
}

void quiz_sheet_draw(const struct quiz_sheet *sheet, struct grid *grid)
{
    if (draw_if_too_small(grid))
        return;
    const struct quiz *quiz = sheet->quiz;
    const struct scene scene = scene_at(&quiz->playback, 0, &sheet->view);
    const struct quiz_options options = quiz_options(quiz);
    const struct rect body = { 0, 1, grid->cols, grid->rows - 5 };
    const int divider = grid->cols - MAX(ANSWER_COLS, grid->cols / 3) - 1;
    const int option_rows = options.count ? (int)options.count + 1 : 0;
    struct rect places[PANE_COUNT] = { [PANE_SOURCE] = { 0, body.y, divider, body.rows } };
    places[PANE_STACK] =
        (struct rect){ divider + 1, body.y, grid->cols - divider - 1, body.rows - option_rows };
    places[PANE_WAITING] = (struct rect){ divider + 1, body.y + body.rows - option_rows,
                                          grid->cols - divider - 1, option_rows };

    struct pen pen = pen_in(grid, (struct rect){ 1, 0, grid->cols - 2, 1 }, 0);
    struct buf score = { 0 };
    quiz_say_score(quiz, &score);
    pen_right(&pen, ROLE_PLAIN, score.bytes);
    pen_text(&pen, STYLE_BOLD, program_main(quiz->playback.program)->name);
    pen_printf(&pen, ROLE_PLAIN, " · %s · %s", host_name(quiz->playback.scenario.host), _("quiz"));
    buf_free(&score);

    draw_pane(&scene, PANE_SOURCE, grid, places[PANE_SOURCE]);
    draw_known(quiz, grid, places[PANE_STACK]);
    draw_options(sheet, &options, grid, places[PANE_WAITING]);
    draw_rule(grid, (struct rect){ 0, body.y + body.rows, grid->cols, 1 });
    draw_divider(grid, body, divider, places);
    draw_foot(sheet, grid, (struct rect){ 1, grid->rows - 3, grid->cols - 2, 3 });
}
