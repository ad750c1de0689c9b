#include "view/gallery.h"

#include "explain/words.h"
#include "view/code_rows.h"
#include "view/panes.h"

#include <string.h>

enum {
    LIST_COLS = 35,
    WIDE_LIST_COLS = 48,
    WIDE_COLS = 110,
    FOOT_ROWS = 4
};

struct row {
    bool is_chapter;
    size_t index; /* of the lesson, or the first of the chapter */
    size_t place; /* among those that match */
};

struct rows {
    struct row *items;
    size_t count;
    size_t capacity;
};

static const char *field_of(const struct course_item *item, enum lesson_field field)
{
    return _(lesson_field(&item->program.lesson, field));
}

static const char *host_of(const struct course_item *item)
{
    return lesson_field(&item->program.lesson, LESSON_HOST);
}

static bool matches(const struct gallery *gallery, size_t index)
{
    const struct course_item *item = &gallery->course->items.items[index];
    const char *const texts[] = { item->name, _(course_title(item)), field_of(item, LESSON_POINT),
                                  host_of(item) };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (strcasestr(texts[i], buf_text(&gallery->filter)))
            return true;
    }
    return false;
}

size_t gallery_index(const struct gallery *gallery, size_t place)
{
    size_t index = 0;
    while (index < gallery->course->items.count && (!matches(gallery, index) || place-- > 0))
        index++;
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
    gallery->chosen = matches_before(gallery, index);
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

/* The invitation stands above these. A chapter is listed if any of its lessons is. */
static struct rows rows_of(const struct gallery *gallery)
{
    struct rows rows = { 0 };
    size_t chapter = SIZE_MAX;
    for (size_t index = 0, place = 0; index < gallery->course->items.count; index++) {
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
    char *text = str_format("%zu/%zu", score.right, score.asked);
    if (score.asked)
        pen_right(pen, style, text);
    free(text);
}

/* Returns the style of the row's words. */
static cell_style begin_choice(struct pen *pen, size_t item, bool chosen)
{
    pane_mark_item(pen->grid, PANE_COUNT, item, (struct rect){ pen->x, pen->y, pen_room(pen), 1 });
    pen_text(pen, ROLE_MICROTASK | STYLE_BOLD, chosen ? "▶" : " ");
    return chosen ? ROLE_MICROTASK | STYLE_BOLD : ROLE_PLAIN;
}

static void draw_row(const struct gallery *gallery, const struct row *row, struct pen pen)
{
    const struct course_item *item = &gallery->course->items.items[row->index];
    if (row->is_chapter) {
        pen.x++;
        draw_score(gallery_total(gallery, row->index), ROLE_EVENT | STYLE_BOLD, &pen);
        pen_text(&pen, ROLE_EVENT | STYLE_BOLD, field_of(item, LESSON_CHAPTER));
        return;
    }
    const cell_style style =
        begin_choice(&pen, row->place, row->place == gallery->chosen && !gallery->on_invitation);
    draw_score(gallery->scores[row->index], ROLE_FAINT, &pen);
    pen_printf(&pen, ROLE_FAINT, "%2zu ", row->index + 1);
    pen_text(&pen, ROLE_ERROR, item->program.tidying.line ? "✗ " : "");
    pen_text(&pen, style, _(course_title(item)));
}

static void draw_list(const struct gallery *gallery, struct grid *grid, struct rect area)
{
    const int room = area.rows - 2;
    struct rows rows = rows_of(gallery);
    size_t chosen = 0;
    while (chosen < rows.count &&
           (rows.items[chosen].is_chapter || rows.items[chosen].place != gallery->chosen))
        chosen++;
    const size_t first = first_in_view(rows.count, chosen, room);
    const size_t end = MIN(rows.count, first + (size_t)room);
    size_t hidden[2] = { 0 };
    for (size_t i = 0; i < rows.count; i++) {
        if (i >= first && i < end)
            draw_row(gallery, &rows.items[i], pen_in(grid, area, (int)(i - first) + 2));
        else
            hidden[i >= end] += !rows.items[i].is_chapter;
    }
    vec_free(&rows);
    struct pen pen = rule_with_title(grid, area);
    draw_hidden_counts(&pen, hidden[0], hidden[1]);
    pen_printf(&pen, STYLE_BOLD, "%s (%zu) ", _("Lessons"), gallery_count(gallery));
    pen = pen_in(grid, area, 1);
    const cell_style style = begin_choice(&pen, GALLERY_INVITATION, gallery->on_invitation);
    pen_text(&pen, ROLE_FAINT, " + ");
    pen_text(&pen, style, _("Paste your own code here"));
}

/* The code keeps the room that it needs, up to a half. Returns the rows taken. */
static int draw_intro(const char *intro, int code_rows, struct grid *grid, struct rect area)
{
    const int wanted = draw_prose(NULL, area, 0, intro);
    const int most = MAX(area.rows - code_rows - 1, area.rows / 2);
    area.rows = MIN(wanted, most);
    draw_prose(grid, area, 0, intro);
    area.rows++;
    struct pen pen = pen_in(grid, area, area.rows - 1);
    if (wanted > most)
        pen_right(&pen, ROLE_FAINT, _("… i shows all of it"));
    return wanted ? area.rows : 0;
}

static void draw_preview(const struct course_item *item, bool hides_comments, struct grid *grid,
                         struct rect area)
{
    const struct program *program = &item->program;
    struct pen pen = rule_with_title(grid, area);
    pen_text(&pen, STYLE_BOLD, item->name);
    pen_printf(&pen, ROLE_PLAIN, *host_of(item) ? " · %s " : "%s ", host_of(item));
    area = (struct rect){ area.x + 1, area.y + 1, area.cols - 1, area.rows - 1 };
    const struct code code = { program, program_main(program), program->lesson.header_lines,
                               hides_comments };
    const struct highlight none[2] = { 0 };
    struct code_rows rows =
        code_rows_of(code, area.cols + code_gutter_cols(code), (size_t)area.rows);
    const int top = draw_intro(field_of(item, LESSON_INTRO), (int)rows.count, grid, area);
    for (size_t row = 0; row < rows.count; row++)
        code_draw_row(code, &rows.items[row], pen_in(grid, area, top + (int)row), none);
    vec_free(&rows);
}

static void draw_invitation(bool for_quiz, struct grid *grid, struct rect area)
{
    struct pen pen = rule_with_title(grid, area);
    pen_printf(&pen, STYLE_BOLD, "%s ", _("Your own code"));
    area = (struct rect){ area.x + 1, area.y + 1, area.cols - 2, area.rows - 1 };
    const int row =
        draw_prose(grid, area, 0,
                   _("Copy some JavaScript or HTML, and paste it into this window. In most "
                     "terminals that is Ctrl+Shift+V, or Cmd+V on a Mac.\n"
                     "Line numbers, prompts and a question round the code do no harm."));
    if (!for_quiz)
        draw_prose(grid, area, row + 1, _("Then e edits it, S saves it, and Esc comes back here."));
}

static void draw_point(const struct gallery *gallery, const struct course_item *item,
                       struct grid *grid, struct rect area)
{
    const uint32_t faulty_line = item->program.tidying.line;
    struct buf text = { 0 };
    if (faulty_line)
        say(&text,
            N_("This cannot run: line {line} is not JavaScript as it stands. Enter says why."),
            (struct blanks){ .line = faulty_line + item->lines_before });
    else if (!gallery->for_quiz)
        buf_puts(&text, field_of(item, LESSON_POINT));
    grid_paragraph(grid, area, 0, faulty_line ? ROLE_ERROR : ROLE_PLAIN, buf_text(&text));
    buf_free(&text);
}

static void draw_prompt(const struct gallery *gallery, struct pen pen)
{
    if (gallery->message.length) {
        pen_text(&pen, gallery->is_trouble ? ROLE_ERROR : STYLE_BOLD, gallery->message.bytes);
    } else if (gallery->sheet.text) {
        pen_text(&pen, ROLE_FAINT, _("↓↑ scroll  Esc close"));
    } else if (gallery->typing || gallery->filter.length) {
        pen_right(&pen, ROLE_FAINT, _("Enter opens  Esc clears"));
        pen_printf(&pen, STYLE_BOLD, "/%s%s", buf_text(&gallery->filter),
                   gallery->typing ? "_" : "");
    } else {
        pen_text(&pen, ROLE_FAINT,
                 _("↓↑ choose  Enter open  / filter  i introduction  ? words  q quit"));
    }
}

struct rect gallery_body(const struct grid *grid)
{
    return (struct rect){ 0, 1, grid->cols, grid->rows - 1 - FOOT_ROWS };
}

void gallery_draw(const struct gallery *gallery, struct grid *grid)
{
    if (draw_if_too_small(grid))
        return;
    const struct rect body = gallery_body(grid);
    const struct rect point = { 1, grid->rows - 3, grid->cols - 2, 2 };
    const int divider = grid->cols >= WIDE_COLS ? WIDE_LIST_COLS : LIST_COLS;
    const size_t index = gallery_index(gallery, gallery->chosen);
    struct pen pen = pen_in(grid, (struct rect){ 1, 0, grid->cols - 2, 1 }, 0);
    pen_text(&pen, STYLE_BOLD, "loopscope");
    pen_printf(&pen, ROLE_PLAIN, " · %s",
               gallery->for_quiz ? _("choose a program to predict")
                                 : _("the event loop, one callback at a time"));

    const struct rect places[] = { { 0, body.y, divider, body.rows },
                                   { divider + 1, body.y, grid->cols - divider - 1, body.rows } };
    draw_dividers(grid, body, places, COUNT_OF(places));
    draw_list(gallery, grid, places[0]);
    if (gallery->on_invitation) {
        draw_invitation(gallery->for_quiz, grid, places[1]);
    } else if (index < gallery->course->items.count) {
        draw_preview(&gallery->course->items.items[index], gallery->for_quiz, grid, places[1]);
        draw_point(gallery, &gallery->course->items.items[index], grid, point);
    } else {
        grid_paragraph(grid, point, 0, ROLE_PLAIN, _("No lesson matches."));
    }
    if (gallery->sheet.text) {
        sheet_draw(&gallery->sheet, grid, body);
        draw_rule(grid, (struct rect){ 0, body.y + body.rows, grid->cols, 1 });
    }
    draw_prompt(gallery, pen_in(grid, (struct rect){ 1, grid->rows - 1, grid->cols - 2, 1 }, 0));
}
