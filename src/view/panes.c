/* The drawing that every screen shares: rules, titles, boxes and scrolling. */
#include "view/panes.h"

#include "base/text.h"
#include "explain/names.h"
#include "explain/words.h"

void draw_rule(struct grid *grid, struct rect area)
{
    struct pen pen = pen_in(grid, area, 0);
    pen_fill(&pen, ROLE_FAINT, "─", pen.right);
}

cell_style style_for_label(const struct trace *trace, uint32_t label)
{
    return theme_role_for(trace_label(trace, label)->work);
}

void draw_origin_remark(const struct scene *scene, struct pen *pen)
{
    struct buf name = { 0 };
    struct buf text = { 0 };
    name_briefly(scene->trace, scene_origin(scene)->label,
                 pen_room(pen) - text_cols(_(" {who} was here")) + 4, &name);
    say(&text, N_(" {who} was here"), (struct blanks){ .who = buf_text(&name) });
    const bool fits = text_cols(text.bytes) < pen_room(pen) && !str_ends(buf_text(&name), "…");
    const char *remark = fits ? text.bytes : _(" it was here");
    if (text_cols(remark) < pen_room(pen))
        pen_text(pen, style_for_label(scene->trace, scene->label), remark);
    buf_free(&name);
    buf_free(&text);
}

struct pen rule_with_title(struct grid *grid, struct rect area)
{
    struct pen pen = pen_in(grid, area, 0);
    draw_rule(grid, area);
    pen.x++;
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

void draw_choices(const struct scene *scene, struct grid *grid, struct rect area, const char *title,
                  size_t items, choice_painter *paint)
{
    const int cols = 52;
    const int rows = (int)MIN(items, (size_t)area.rows - 2);
    const struct rect inside =
        draw_box(grid,
                 (struct rect){ area.x + (area.cols - cols) / 2,
                                area.y + (area.rows - rows - 2) / 2, cols, rows + 2 },
                 title);
    const size_t first = first_in_view(items, scene->view->choice, rows);
    for (int row = 0; row < rows; row++) {
        const bool chosen = first + (size_t)row == scene->view->choice;
        struct pen pen = pen_in(grid, inside, row);
        pen_text(&pen, STYLE_BOLD, chosen ? "▶ " : "  ");
        paint(scene, first + (size_t)row, chosen ? STYLE_REVERSE : ROLE_PLAIN, pen);
    }
}

size_t first_in_view(size_t items, size_t kept_in_view, int rows)
{
    const size_t room = (size_t)rows;
    const size_t above = room / 2;
    return items <= room ? 0 : MIN(MAX(kept_in_view, above) - above, items - room);
}

static void add_hidden_counts(size_t above, size_t below, struct buf *out)
{
    if (above)
        buf_printf(out, "↑%zu", above);
    if (below)
        buf_printf(out, above ? " ↓%zu" : "↓%zu", below);
}

int hidden_counts_cols(size_t above, size_t below)
{
    struct buf counts = { 0 };
    add_hidden_counts(above, below, &counts);
    const int cols = counts.length ? text_cols(counts.bytes) + 2 : 0;
    buf_free(&counts);
    return cols;
}

void draw_hidden_counts(struct pen *title, size_t above, size_t below)
{
    struct buf counts = { 0 };
    struct buf text = { 0 };
    add_hidden_counts(above, below, &counts);
    if (counts.length)
        say(&text, N_(" {what} more "), (struct blanks){ .what = counts.bytes });
    if (text_cols(buf_text(&text)) > pen_room(title)) {
        buf_truncate(&text, 0);
        buf_printf(&text, " %s ", counts.bytes);
    }
    pen_right(title, ROLE_PLAIN, buf_text(&text));
    buf_free(&text);
    buf_free(&counts);
}

enum arm {
    ARM_LEFT = 1,
    ARM_RIGHT = 2,
    ARM_UP = 4,
    ARM_DOWN = 8
};

/* By their arms. */
static const uint_least32_t line_glyphs[] = U" ╴╶─╵┘└┴╷┐┌┬│┤├┼";

static unsigned arms_at(const struct grid *grid, int x, int y)
{
    unsigned arms = 0;
    while (line_glyphs[arms] != grid_cell(grid, x, y)->code)
        arms++;
    return arms;
}

static void add_arms(struct grid *grid, int x, int y, unsigned arms)
{
    *grid_cell(grid, x, y) =
        (struct cell){ line_glyphs[arms | arms_at(grid, x, y)], 0, ROLE_FAINT };
}

static void add_rule(struct grid *grid, struct rect body, int left, int right, int y)
{
    for (int x = left; x < right; x++)
        add_arms(grid, x, y, ARM_LEFT | ARM_RIGHT);
    if (left > body.x)
        add_arms(grid, left - 1, y, ARM_RIGHT);
    if (right < body.x + body.cols)
        add_arms(grid, right, y, ARM_LEFT);
}

/* A divider that ends on a title's rule stops short of it, as the title may need that cell. */
void draw_dividers(struct grid *grid, struct rect body, const struct rect *places, size_t count)
{
    const int bottom = body.y + body.rows;
    add_rule(grid, body, body.x, body.x + body.cols, bottom);
    for (const struct rect *place = places; place < places + count; place++) {
        const int right = place->x + place->cols;
        if (!place->rows)
            continue;
        add_rule(grid, body, place->x, right, place->y);
        for (int y = place->y; y < place->y + place->rows && right < body.x + body.cols; y++)
            add_arms(grid, right, y, ARM_DOWN);
    }
    for (int y = bottom; y > body.y; y--) {
        for (int x = body.x; x < body.x + body.cols; x++) {
            if ((arms_at(grid, x, y - 1) & ARM_DOWN) &&
                (y == bottom || (arms_at(grid, x, y) & ARM_DOWN)))
                add_arms(grid, x, y, ARM_UP);
        }
    }
}

bool draw_if_too_small(struct grid *grid)
{
    if (grid->cols >= SMALLEST_COLS && grid->rows >= SMALLEST_ROWS)
        return false;
    struct buf text = { 0 };
    say(&text,
        N_("loopscope needs a terminal of 80x24, and this one is {n}x{line}. Enlarge it, or press q."),
        (struct blanks){ .n = grid->cols, .line = (uint32_t)grid->rows });
    grid_paragraph(grid, (struct rect){ 0, 0, grid->cols, grid->rows }, 0, ROLE_PLAIN, text.bytes);
    buf_free(&text);
    return true;
}
