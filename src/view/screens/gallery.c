#include "view/screens/gallery.h"

#include "course/slides.h"
#include "view/layout/pane.h"

enum {
    LIST_COLS = 36,
    WIDE_LIST_COLS = 48,
    WIDE_COLS = 132,
    POINT_ROWS = 2,
    STAGE_FRAME_ROWS = 5,
};

struct row {
    bool is_chapter;
    size_t index; /* of the lesson, or the first of the chapter */
    size_t place; /* among those that match */
};

NAMED_VEC(rows, struct row);

static const char *field_of(const struct course_item *item, enum lesson_field field)
{
    return _(lesson_field(&item->program.lesson, field));
}

static bool matches(const struct gallery *gallery, size_t index)
{
    const struct course_item *item = &gallery->course->items.items[index];
    const char *const texts[] = { item->name, _(course_title(item)), field_of(item, LESSON_POINT),
                                  lesson_field(&item->program.lesson, LESSON_HOST) };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (strcasestr(texts[i], buf_text(&gallery->filter)))
            return true;
    }
    return false;
}

size_t gallery_index(const struct gallery *gallery)
{
    size_t index = 0;
    for (size_t place = gallery_first_lesson(gallery); index < gallery->course->items.count;
         index++) {
        if (matches(gallery, index) && place++ == gallery->chosen)
            break;
    }
    return index;
}

static size_t matches_before(const struct gallery *gallery, size_t end)
{
    size_t count = 0;
    for (size_t index = 0; index < end; index++)
        count += matches(gallery, index);
    return count;
}

size_t gallery_count(const struct gallery *gallery)
{
    return matches_before(gallery, gallery->course->items.count);
}

void gallery_choose(struct gallery *gallery, size_t index)
{
    if (!matches(gallery, index))
        buf_truncate(&gallery->filter, 0);
    gallery->chosen = gallery_first_lesson(gallery) + matches_before(gallery, index);
}

struct score gallery_total(const struct gallery *gallery, size_t first)
{
    const struct course *course = gallery->course;
    struct score total = { 0 };
    size_t index = first;
    do {
        total.right += gallery->scores[index].right;
        total.asked += gallery->scores[index].asked;
    } while (++index < course->items.count &&
             !*field_of(&course->items.items[index], LESSON_CHAPTER));
    return total;
}

/* The rows below those for the tour and for pasting. A chapter is listed if a lesson of it is. */
static struct rows rows_of(const struct gallery *gallery)
{
    struct rows rows = { 0 };
    size_t chapter = SIZE_MAX;
    for (size_t index = 0, place = gallery_first_lesson(gallery);
         index < gallery->course->items.count; index++) {
        if (*field_of(&gallery->course->items.items[index], LESSON_CHAPTER))
            chapter = index;
        if (!matches(gallery, index))
            continue;
        if (chapter != SIZE_MAX)
            vec_push(&rows, (struct row){ .is_chapter = true, .index = chapter });
        vec_push(&rows, (struct row){ .index = index, .place = place++ });
        chapter = SIZE_MAX;
    }
    return rows;
}

static void draw_score(struct score score, cell_style style, struct pen *pen)
{
    SCOPED char *text = str_format("%zu/%zu", score.right, score.asked);
    if (score.asked)
        pen_right(pen, style, text);
}

static void draw_row(const struct gallery *gallery, const struct row *row, struct pen pen)
{
    const struct course_item *item = &gallery->course->items.items[row->index];
    if (row->is_chapter) {
        draw_score(gallery_total(gallery, row->index), STYLE_BOLD, &pen);
        pen_text(&pen, STYLE_BOLD, field_of(item, LESSON_CHAPTER));
        return;
    }
    const bool is_chosen = row->place == gallery->chosen;
    const struct rect place = begin_choice(&pen, is_chosen);
    pane_mark_item(pen.grid, PANE_COUNT, row->place, place);
    draw_score(gallery->scores[row->index], ROLE_FAINT, &pen);
    pen_printf(&pen, ROLE_FAINT, "%2zu ", row->index + 1);
    pen_text(&pen, ROLE_ERROR, item->program.tidying.line ? "✗ " : "");
    pen_text(&pen, ROLE_PLAIN, _(course_title(item)));
    end_choice(pen.grid, place, is_chosen);
}

static void draw_upper_row(const struct gallery *gallery, size_t place, struct pen pen)
{
    const struct rect area = begin_choice(&pen, gallery->chosen == place);
    const bool is_tour = gallery->tour && !place;
    pane_mark_item(pen.grid, PANE_COUNT, place, area);
    pen_text(&pen, ROLE_FAINT, is_tour ? " ▶ " : " + ");
    pen_text(&pen, ROLE_PLAIN,
             is_tour ? field_of(gallery->tour, LESSON_TITLE) : _("Paste your own code here"));
    end_choice(pen.grid, area, gallery->chosen == place);
}

static void draw_list(const struct gallery *gallery, struct grid *grid, struct rect area)
{
    const int top = 1 + (int)gallery_first_lesson(gallery);
    const int room = area.rows - top;
    SCOPED struct rows rows = rows_of(gallery);
    size_t chosen = 0;
    while (chosen < rows.count &&
           (rows.items[chosen].is_chapter || rows.items[chosen].place != gallery->chosen))
        chosen++;
    const size_t first = first_in_view(rows.count, chosen < rows.count ? chosen : 0, room);
    const size_t end = MIN(rows.count, first + (size_t)room);
    size_t hidden[2] = { 0 };
    for (size_t i = 0; i < rows.count; i++) {
        if (i >= first && i < end)
            draw_row(gallery, &rows.items[i], pen_in(grid, area, (int)(i - first) + top));
        else
            hidden[i >= end] += !rows.items[i].is_chapter;
    }
    SCOPED char *title = str_format("%s (%zu)", _("Lessons"), gallery_count(gallery));
    struct pen rule = draw_heading(grid, area, title);
    draw_hidden_counts(&rule, hidden[0], hidden[1]);
    for (size_t place = 0; place < gallery_first_lesson(gallery); place++)
        draw_upper_row(gallery, place, pen_in(grid, area, 1 + (int)place));
}

/* The stage is drawn as a screen of its own. Its bars and its words are left out. */
static bool draw_stage(const struct gallery *gallery, struct grid *grid, struct rect area)
{
    FREED_BY(grid_free) struct grid stage = { 0 };
    grid_reset(&stage, area.cols, area.rows + STAGE_FRAME_ROWS);
    if (!gallery->draw_stage || stage.cols < SMALLEST_COLS || stage.rows < SMALLEST_ROWS ||
        !gallery->draw_stage(gallery->context, &stage))
        return false;
    grid_copy(grid, area, &stage, 1);
    return true;
}

static void draw_preview(const struct gallery *gallery, const struct course_item *item,
                         struct grid *grid, struct rect area)
{
    const struct program *program = &item->program;
    struct pen rule = draw_heading(grid, rect_take_rows(&area, 1), item->name);
    draw_remark(&rule, lesson_field(&program->lesson, LESSON_HOST));
    if (draw_stage(gallery, grid, area))
        return;
    const struct code code = { program, program_main(program), program->lesson.header_lines,
                               gallery->for_quiz };
    SCOPED struct code_rows rows =
        code_rows_of(code, area.cols + code_gutter_cols(code), (size_t)area.rows);
    for (size_t row = 0; row < rows.count; row++) {
        struct pen pen = pen_in(grid, area, (int)row);
        code_draw_row(code, &rows.items[row], &pen, (struct span){ 0 });
    }
}

static void draw_paste_help(bool for_quiz, struct grid *grid, struct rect area)
{
    draw_heading(grid, rect_take_rows(&area, 1), _("Your own code"));
    const int row =
        draw_prose(grid, area, 0,
                   _("Copy some JavaScript or HTML, and paste it into this window. In most "
                     "terminals that is Ctrl+Shift+V, or Cmd+V on a Mac.\n"
                     "Line numbers, prompts and a question round the code do no harm."));
    if (!for_quiz)
        draw_prose(grid, area, row + 1, _("Then e edits it, S saves it, and Esc comes back here."));
}

/* An example in Markdown seldom has a point, but the words just above it introduce it. */
static void add_last_paragraph(const char *markdown, struct buf *out)
{
    cmark_node *document = slides_parse(markdown);
    cmark_node *last = cmark_node_last_child(document);
    if (cmark_node_get_type(last) == CMARK_NODE_PARAGRAPH)
        slides_add_words(last, out);
    cmark_node_free(document);
}

static void draw_point(const struct gallery *gallery, const struct course_item *item,
                       struct grid *grid, struct rect area)
{
    const uint32_t faulty_line = item->program.tidying.line;
    SCOPED struct buf text = { 0 };
    if (faulty_line)
        say(&text,
            N_("This cannot run: line {line} is not JavaScript as it stands. Enter says why."),
            .line = faulty_line + item->lines_before);
    else if (!gallery->for_quiz)
        buf_puts(&text, field_of(item, LESSON_POINT));
    if (!text.length && !gallery->for_quiz)
        add_last_paragraph(field_of(item, LESSON_BEFORE), &text);
    grid_paragraph(grid, area, 0, faulty_line ? ROLE_ERROR : STYLE_BOLD, buf_text(&text));
}

static void draw_footer(const struct gallery *gallery, struct pen bar)
{
    if (gallery->message.length) {
        pen_text(&bar, gallery->is_error ? ROLE_ERROR : STYLE_BOLD, gallery->message.bytes);
    } else if (gallery->panel.text) {
        draw_keys(&bar, _("↓↑\tscroll\nEsc\tclose"));
    } else if (gallery->typing || gallery->filter.length) {
        pen_right(&bar, ROLE_FAINT, _("Enter opens  Esc clears"));
        pen_printf(&bar, STYLE_BOLD, "/%s%s", buf_text(&gallery->filter),
                   gallery->typing ? "_" : "");
    } else {
        draw_keys(&bar, _("Enter\topen\nq\tquit\n/\tfilter\n?\twords\ni\tintroduction"));
    }
    end_bar(&bar);
}

static void draw_title_bar(const struct gallery *gallery, struct pen bar)
{
    pen_text(&bar, STYLE_BOLD, "loopscope");
    pen_printf(&bar, ROLE_FAINT, " · %s",
               gallery->for_quiz ? _("choose a program to predict")
                                 : _("the event loop, one callback at a time"));
    end_bar(&bar);
}

struct rect gallery_body(const struct grid *grid)
{
    const int point_rows = grid->cols < STANDARD_COLS ? 2 * POINT_ROWS : POINT_ROWS;
    return (struct rect){ 0, 1, grid->cols, grid->rows - 3 - point_rows };
}

/* The preview is beside the list, or on a narrow screen below it. */
static void draw_choice(const struct gallery *gallery, struct grid *grid, struct rect point)
{
    const size_t index = gallery_index(gallery);
    struct rect preview = rect_inset(gallery_body(grid), 1);
    struct rect list = preview;
    if (grid->cols < STANDARD_COLS) {
        list = rect_take_rows(&preview, preview.rows * 3 / 5);
    } else {
        list.cols = (grid->cols >= WIDE_COLS ? WIDE_LIST_COLS : LIST_COLS) - 1;
        preview.x += list.cols + 2;
        preview.cols -= list.cols + 2;
    }
    draw_list(gallery, grid, list);
    if (gallery->chosen + 1 == gallery_first_lesson(gallery)) {
        draw_paste_help(gallery->for_quiz, grid, preview);
    } else if (!gallery->chosen || index < gallery->course->items.count) {
        const struct course_item *item =
            gallery->chosen ? &gallery->course->items.items[index] : gallery->tour;
        draw_preview(gallery, item, grid, preview);
        draw_point(gallery, item, grid, point);
    } else {
        grid_paragraph(grid, point, 0, ROLE_PLAIN, _("No lesson matches."));
    }
}

void gallery_draw(const struct gallery *gallery, struct grid *grid)
{
    if (draw_if_too_small(grid))
        return;
    const struct rect body = gallery_body(grid);
    const int point_y = body.y + body.rows + 1;
    draw_title_bar(gallery, begin_bar(grid, 0));
    draw_choice(gallery, grid,
                (struct rect){ 1, point_y, grid->cols - 2, grid->rows - 1 - point_y });
    if (gallery->panel.text)
        text_panel_draw(&gallery->panel, grid, body);
    draw_footer(gallery, begin_bar(grid, grid->rows - 1));
}
