#include "view/gallery.h"

#include "explain/words.h"
#include "view/code_rows.h"
#include "view/panes.h"

#include <string.h>

enum {
    LIST_COLS = 37,
    WIDE_LIST_COLS = 48,
    WIDE_COLS = 110
};

static const char *field_of(const struct course_item *item, enum lesson_field field)
{
    return buf_text(&item->program.lesson.fields[field]);
}

static const char *title_of(const struct course_item *item)
{
    return *field_of(item, LESSON_TITLE) ? _(field_of(item, LESSON_TITLE)) : item->name;
}

static bool matches(const struct course_item *item, const char *filter)
{
    const char *const texts[] = { item->name, title_of(item), _(field_of(item, LESSON_POINT)),
                                  field_of(item, LESSON_HOST) };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (strcasestr(texts[i], filter))
            return true;
    }
    return false;
}

const struct course_item *gallery_item(const struct gallery *gallery, size_t place)
{
    vec_each (const struct course_item, item, &gallery->course->items) {
        if (matches(item, buf_text(&gallery->filter)) && place-- == 0)
            return item;
    }
    return NULL;
}

size_t gallery_count(const struct gallery *gallery)
{
    size_t count = 0;
    vec_each (const struct course_item, item, &gallery->course->items)
        count += matches(item, buf_text(&gallery->filter));
    return count;
}

static void draw_list(const struct gallery *gallery, struct grid *grid, struct rect area)
{
    const size_t count = gallery_count(gallery);
    const size_t first = first_in_view(count, gallery->chosen, area.rows - 1);
    struct pen pen = rule_with_title(grid, area);
    draw_hidden_counts(&pen, first, count - MIN(count, first + (size_t)area.rows - 1));
    pen_printf(&pen, STYLE_BOLD, "%s (%zu) ", _("Lessons"), count);
    for (size_t place = first; place < MIN(count, first + (size_t)area.rows - 1); place++) {
        const struct course_item *item = gallery_item(gallery, place);
        const bool chosen = place == gallery->chosen;
        pen = pen_in(grid, area, (int)(place - first) + 1);
        pane_mark_item(grid, PANE_COUNT, place, (struct rect){ pen.x, pen.y, area.cols, 1 });
        pen_text(&pen, ROLE_MICROTASK | STYLE_BOLD, chosen ? "▶" : " ");
        pen_printf(&pen, ROLE_FAINT, "%2td ", item - gallery->course->items.items + 1);
        pen_text(&pen, chosen ? ROLE_MICROTASK | STYLE_BOLD : ROLE_PLAIN, title_of(item));
    }
}

static void draw_preview(const struct course_item *item, struct grid *grid, struct rect area)
{
    const struct program *program = &item->program;
    struct pen pen = rule_with_title(grid, area);
    pen_text(&pen, STYLE_BOLD, item->name);
    pen_printf(&pen, ROLE_PLAIN, *field_of(item, LESSON_HOST) ? " · %s " : "%s ",
               field_of(item, LESSON_HOST));
    area.x++;
    area.cols--;
    const struct code code = { program, program_main(program), program->lesson.header_lines,
                               false };
    const struct highlight none[2] = { 0 };
    struct code_rows rows =
        code_rows_of(code, area.cols + code_gutter_cols(code), (size_t)area.rows);
    for (size_t row = 0; row < rows.count; row++)
        code_draw_row(code, &rows.items[row], pen_in(grid, area, (int)row + 1), none);
    vec_free(&rows);
}

static void draw_prompt(const struct gallery *gallery, struct pen pen)
{
    if (gallery->message.length) {
        pen_text(&pen, ROLE_ERROR, gallery->message.bytes);
    } else if (gallery->typing || gallery->filter.length) {
        pen_right(&pen, ROLE_FAINT, _("Enter opens  Esc clears"));
        pen_printf(&pen, STYLE_BOLD, "/%s%s", buf_text(&gallery->filter),
                   gallery->typing ? "_" : "");
    } else {
        pen_text(&pen, ROLE_FAINT, _("↓↑ choose  Enter open  / filter  q quit"));
    }
}

void gallery_draw(const struct gallery *gallery, struct grid *grid)
{
    if (draw_if_too_small(grid))
        return;
    const struct rect body = { 0, 1, grid->cols, grid->rows - 5 };
    const struct rect foot = { 1, grid->rows - 3, grid->cols - 2, 3 };
    const int divider = grid->cols >= WIDE_COLS ? WIDE_LIST_COLS : LIST_COLS;
    const struct course_item *item = gallery_item(gallery, gallery->chosen);
    struct pen pen = pen_in(grid, (struct rect){ 1, 0, grid->cols - 2, 1 }, 0);
    pen_text(&pen, STYLE_BOLD, "loopscope");
    pen_printf(&pen, ROLE_PLAIN, " · %s",
               gallery->for_quiz ? _("choose a program to predict")
                                 : _("the event loop, one callback at a time"));

    const struct rect places[] = { { 0, body.y, divider, body.rows },
                                   { divider + 1, body.y, grid->cols - divider - 1, body.rows } };
    draw_dividers(grid, body, places, COUNT_OF(places));
    draw_list(gallery, grid, places[0]);
    if (item)
        draw_preview(item, grid, places[1]);
    const char *point = !item               ? _("No lesson matches.")
                        : gallery->for_quiz ? ""
                                            : _(field_of(item, LESSON_POINT));
    grid_paragraph(grid, (struct rect){ foot.x, foot.y, foot.cols, 2 }, 0, ROLE_PLAIN, point);
    draw_prompt(gallery, pen_in(grid, foot, 2));
}
