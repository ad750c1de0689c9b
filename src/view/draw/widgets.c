#include "view/draw/widgets.h"

#include "explain/words.h"

struct pen draw_heading(struct grid *grid, struct rect area, const char *title)
{
    struct pen pen = pen_in(grid, area, 0);
    pen_text(&pen, STYLE_BOLD, title);
    pen.x++;
    struct pen rule = pen;
    pen_fill(&rule, ROLE_LINE, "─", rule.right);
    return pen;
}

bool draw_remark(struct pen *rule, const char *words)
{
    const int cols = text_cols(words) + 1;
    if (!*words || cols > pen_room(rule))
        return false;
    struct pen end = *rule;
    end.x = rule->right -= cols;
    pen_text(&end, ROLE_FAINT, " ");
    pen_text(&end, ROLE_FAINT, words);
    return true;
}

void draw_hidden_counts(struct pen *rule, size_t above, size_t below)
{
    SCOPED struct buf counts = { 0 };
    SCOPED struct buf words = { 0 };
    if (above)
        buf_printf(&counts, "↑%zu", above);
    if (below)
        buf_printf(&counts, above ? " ↓%zu" : "↓%zu", below);
    if (counts.length)
        say(&words, N_("{what} more"), .what = counts.bytes);
    /* A count matters more than the end of a title. */
    if (counts.length && !draw_remark(rule, words.bytes)) {
        rule->x = MIN(rule->x, rule->right - text_cols(counts.bytes) - 1);
        draw_remark(rule, counts.bytes);
    }
}

void draw_border(struct grid *grid, struct rect box, cell_style style, bool is_closed)
{
    static const char *const edges[][3] = {
        { "╭", "─", "╮" }, { "├", "─", "┤" }, { "│", " ", "│" }, { "╰", "─", "╯" }
    };
    const bool is_joined = box.y > 0 && grid_cell(grid, box.x, box.y - 1)->code == U'│';
    for (int row = 0; row < box.rows; row++) {
        const bool is_bottom = is_closed && row == box.rows - 1;
        const char *const *edge = edges[row == 0 ? is_joined : 2 + is_bottom];
        struct pen pen = pen_in(grid, box, row);
        pen_text(&pen, style, edge[0]);
        pen_fill(&pen, style, edge[1], pen.right - 1);
        pen_text(&pen, style, edge[2]);
    }
}

void draw_next_mark(struct pen *pen, int cols)
{
    const bool is_padded = cols >= next_mark_cols();
    pen_printf(pen, STYLE_SOLID | STYLE_BOLD, is_padded ? " %s " : "%s", _("next"));
}

int next_mark_cols(void)
{
    return text_cols(_("next")) + 2;
}

struct pen begin_bar(struct grid *grid, int y)
{
    return pen_in(grid, (struct rect){ 1, y, grid->cols - 2, 1 }, 0);
}

void end_bar(const struct pen *bar)
{
    grid_tint(bar->grid, (struct rect){ 0, bar->y, bar->grid->cols, 1 }, STYLE_ON_BAR);
}

void draw_keys(struct pen *bar, const char *keys)
{
    const int gap = bar->grid->cols < STANDARD_COLS ? 2 : 3;
    while (*keys) {
        SCOPED char *hint = mem_copy(keys, strcspn(keys, "\n"));
        const size_t key_bytes = strcspn(hint, "\t");
        if (text_cols(hint) <= pen_room(bar)) {
            pen_bytes(bar, STYLE_BOLD, hint, key_bytes);
            pen_text(bar, ROLE_FAINT, hint + key_bytes);
            bar->x += gap;
        }
        keys += strlen(hint) + (keys[strlen(hint)] == '\n');
    }
}

struct rect begin_choice(struct pen *pen, bool is_chosen)
{
    const struct rect row = { pen->x, pen->y, pen_room(pen), 1 };
    pen_text(pen, ROLE_PLAIN, is_chosen ? "› " : "  ");
    return row;
}

void end_choice(struct grid *grid, struct rect row, bool is_chosen)
{
    if (is_chosen)
        grid_restyle(grid, row, STYLE_SELECTED | STYLE_BOLD);
}

size_t first_in_view(size_t items, size_t kept_in_view, int rows)
{
    const size_t room = (size_t)MAX(rows, 0);
    const size_t above = room / 2;
    return items <= room ? 0 : MIN(MAX(kept_in_view, above) - above, items - room);
}

bool draw_if_too_small(struct grid *grid)
{
    if (grid->cols >= SMALLEST_COLS && grid->rows >= SMALLEST_ROWS)
        return false;
    SCOPED struct buf text = { 0 };
    say(&text,
        N_("loopscope needs a terminal of 44x24, and this one is {n}x{line}. Enlarge it, or press q."),
        .n = grid->cols, .line = (uint32_t)grid->rows);
    grid_paragraph(grid, (struct rect){ 0, 0, grid->cols, grid->rows }, 0, ROLE_PLAIN, text.bytes);
    return true;
}
