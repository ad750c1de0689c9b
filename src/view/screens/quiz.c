#include "view/screens/quiz.h"

#include "explain/narrate.h"
#include "view/layout/pane.h"

enum {
    ANSWER_COLS = 30,
};

void quiz_screen_init(struct quiz_screen *screen, const struct quiz *quiz)
{
    *screen = (struct quiz_screen){ .quiz = quiz,
                                    .view = view_default(),
                                    .most_options = (int)quiz_options(quiz).count };
    screen->view.quiz = screen;
}

void quiz_screen_free(struct quiz_screen *screen)
{
    layout_free(&screen->layout);
    buf_free(&screen->typed);
    buf_free(&screen->message);
}

struct scene quiz_screen_scene(struct quiz_screen *screen)
{
    screen->view.hides_comments = !quiz_over(screen->quiz);
    return scene_at(&screen->quiz->playback, 0, &screen->view, &screen->layout);
}

void quiz_say_score(const struct quiz *quiz, struct buf *out)
{
    say(out, N_("Score: {n} of {line}"), .n = (int64_t)quiz->right, .line = (uint32_t)quiz->asked);
}

static void word_heading(const struct scene *scene, struct heading *heading)
{
    buf_puts(&heading->subtitle,
             quiz_over(scene->view->quiz->quiz) ? _("That is all") : _("What prints next?"));
}

static size_t count_inputs(const struct scene *scene, enum pane pane UNUSED)
{
    return scene->playback->scenario.inputs.count;
}

static struct share rows_for_inputs(const struct scene *scene, int cols UNUSED)
{
    return (struct share){ .want = (int)count_inputs(scene, PANE_INPUTS), .weight = 4 };
}

static int draw_input(const struct scene *scene, size_t item, struct grid *grid, struct rect area)
{
    struct pen pen = pen_in(grid, rect_inset(area, 1), 0);
    SCOPED struct buf text = { 0 };
    narrate_input(&scene->playback->scenario.inputs.items[item], &text);
    pen_text(&pen, ROLE_EVENT, text.bytes);
    return 1;
}

static size_t count_known(const struct scene *scene, enum pane pane UNUSED)
{
    return scene->view->quiz->quiz->known;
}

static struct share rows_for_known(const struct scene *scene, int cols UNUSED)
{
    const int lines = (int)scene->view->quiz->quiz->lines.count;
    return (struct share){ .want = MIN(lines, MOST_OPTIONS), .most = lines };
}

static int draw_known(const struct scene *scene, size_t item, struct grid *grid, struct rect area)
{
    static const char *const marks[] = {
        [ANSWER_NONE] = "   ", [ANSWER_RIGHT] = " ✓ ", [ANSWER_WRONG] = " ✗ "
    };
    const struct quiz *quiz = scene->view->quiz->quiz;
    const bool is_missed = quiz->answers[item] == ANSWER_WRONG;
    struct pen pen = pen_in(grid, area, 0);
    pen_text(&pen, is_missed ? ROLE_ERROR : ROLE_PLAIN, marks[quiz->answers[item]]);
    if (is_missed)
        pen_right(&pen, ROLE_FAINT, _("missed"));
    pen_text(&pen, ROLE_PLAIN, quiz->lines.items[item].text);
    return 1;
}

static struct share rows_for_options(const struct scene *scene, int cols UNUSED)
{
    const int rows = scene->view->quiz->most_options;
    return (struct share){ .least = rows, .want = rows };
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
                           struct rect area, size_t first UNUSED)
{
    const struct quiz_screen *screen = scene->view->quiz;
    const struct quiz_options options = quiz_options(screen->quiz);
    for (size_t i = 0; i < MIN(options.count, (size_t)area.rows); i++) {
        const bool chosen = i == screen->chosen && !screen->typing;
        struct pen pen = pen_in(grid, area, (int)i);
        const struct rect place = begin_choice(&pen, chosen);
        pane_mark_item(grid, pane, i, place);
        pen_printf(&pen, ROLE_FAINT, "%c) ", quiz_first_key(&options) + (int)i);
        SCOPED struct buf text = { 0 };
        add_option(&options, i, pen_room(&pen), &text);
        pen_text(&pen, ROLE_PLAIN, buf_text(&text));
        end_choice(grid, place, chosen);
    }
    return 0;
}

const struct pane_type inputs_pane = {
    .title = N_("What the user does"),
    .rows = rows_for_inputs,
    .items = count_inputs,
    .draw_item = draw_input,
};

const struct pane_type known_pane = {
    .title = N_("Printed so far"),
    .flags = PANE_FOLLOWS_END,
    .rows = rows_for_known,
    .items = count_known,
    .draw_item = draw_known,
};

const struct pane_type options_pane = {
    .rows = rows_for_options,
    .cols = cols_for_options,
    .heading = word_heading,
    .draw = draw_options,
};

static void draw_footer(const struct quiz_screen *screen, struct pen bar)
{
    if (screen->typing) {
        if (bar.grid->cols >= STANDARD_COLS)
            pen_right(&bar, ROLE_FAINT, _("Enter checks, Esc cancels"));
        const char *tail = text_tail(buf_text(&screen->typed), pen_room(&bar) - 3);
        pen_printf(&bar, ROLE_PLAIN, "> %s_", tail);
    } else {
        draw_keys(
            &bar,
            quiz_over(screen->quiz)
                ? _("Enter\tstep through it\nq\tquit")
                : _("↓↑\tchoose\nEnter\tanswer\nq\tquit\nt\ttype the whole order\nj k\tscroll"));
    }
    end_bar(&bar);
}

/* Of a source that is too long, the lines that have still to print are brought into view. */
static void scroll_to_question(struct quiz_screen *screen, const struct scene *scene)
{
    const struct quiz *quiz = screen->quiz;
    const struct code_rows *rows = scene_code_rows(scene, 1);
    size_t first = SIZE_MAX;
    size_t last = 0;
    for (size_t i = quiz->known; i < quiz->lines.count; i++) {
        const struct trace *trace = &run_thread(scene->run, quiz->lines.items[i].thread)->trace;
        const struct event *output = &trace->events.items[quiz->lines.items[i].printed];
        const struct frame *frame = trace_frame(trace, output->frame);
        if (frame->source == 1) {
            first = MIN(first, code_row_of_line(rows, frame->line));
            last = MAX(last, code_row_of_line(rows, frame->line + 1));
        }
    }
    screen->view.scrolled = PANE_SOURCE;
    screen->view.scrolled_to = MIN(first, pane_first_ending_at(scene, PANE_SOURCE, last));
}

static void draw_title_bar(const struct quiz *quiz, struct pen bar)
{
    SCOPED struct buf score = { 0 };
    quiz_say_score(quiz, &score);
    pen_right(&bar, STYLE_BOLD, score.bytes);
    pen_text(&bar, STYLE_BOLD, program_main(quiz->playback.program)->name);
    pen_printf(&bar, ROLE_FAINT, " · %s · %s", host_name(quiz->playback.scenario.host), _("quiz"));
    end_bar(&bar);
}

void quiz_screen_draw(struct quiz_screen *screen, struct grid *grid)
{
    if (draw_if_too_small(grid))
        return;
    const struct scene scene = quiz_screen_scene(screen);
    const int message_rows = grid->cols < STANDARD_COLS ? 2 : 1;
    struct rect rest = { 0, 1, grid->cols, grid->rows - 2 };
    draw_title_bar(screen->quiz, begin_bar(grid, 0));
    arrange_panes(&scene, ARRANGE_QUIZ, rect_take_rows(&rest, rest.rows - message_rows));
    if (screen->view.scrolled == PANE_COUNT)
        scroll_to_question(screen, &scene);
    panes_draw(&scene, ~0U, grid);
    if (screen->message.length)
        grid_paragraph(grid, rect_inset(rest, 1), 0, STYLE_BOLD, screen->message.bytes);
    else if (screen->typing)
        grid_paragraph(grid, rect_inset(rest, 1), 0, ROLE_PLAIN,
                       _("Type the lines, with spaces or commas between."));
    draw_footer(screen, begin_bar(grid, grid->rows - 1));
}
