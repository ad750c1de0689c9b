/* The drawing that every screen shares: rules, titles, boxes and scrolling. */
#include "view/panes.h"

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

size_t first_in_view(size_t items, size_t kept_in_view, int rows)
{
    const size_t room = (size_t)rows;
    const size_t above = room / 2;
    return items <= room ? 0 : MIN(MAX(kept_in_view, above) - above, items - room);
}

void draw_hidden_counts(struct pen *title, size_t above, size_t below)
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

int plain_gutter_cols(const struct scene *scene)
{
    (void)scene;
    return 3;
}

void draw_divider(struct grid *grid, struct rect body, int column, const struct rect *places)
{
    for (int y = body.y; y <= body.y + body.rows; y++) {
        bool sides[2] = { false, false };
        for (enum pane pane = 0; places && pane < PANE_COUNT; pane++)
            sides[pane >= PANE_RING] |= places[pane].rows && places[pane].y == y;
        const char *glyph = sides[0] ? (sides[1] ? "┼" : "┤") : (sides[1] ? "├" : "│");
        if (y == body.y || y == body.y + body.rows)
            glyph = y == body.y ? "┬" : "┴";
        struct pen pen = pen_in(grid, (struct rect){ column, y, 1, 1 }, 0);
        pen_text(&pen, ROLE_FAINT, glyph);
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
