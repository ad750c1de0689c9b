#include "view/draw/text_panel.h"

#include "base/text.h"
#include "view/draw/widgets.h"

enum {
    TERM_COLS = 17,
    READABLE_COLS = 110
};

static int draw_paragraph(struct grid *grid, struct rect area, int row, char *paragraph)
{
    char *tab = strchr(paragraph, '\t');
    if (!tab)
        return grid_paragraph(grid, area, row, ROLE_PLAIN, paragraph);
    *tab = '\0';
    struct pen pen = pen_in(grid, area, row);
    pen_text(&pen, STYLE_BOLD, paragraph);
    area.x += TERM_COLS;
    area.cols -= TERM_COLS;
    return grid_paragraph(grid, area, row + (text_cols(paragraph) >= TERM_COLS), ROLE_PLAIN,
                          tab + 1);
}

int draw_prose(struct grid *grid, struct rect area, int row, const char *text)
{
    while (*text) {
        SCOPED char *paragraph = mem_copy(text, strcspn(text, "\n"));
        const bool is_entry = strchr(paragraph, '\t') != NULL;
        text += strlen(paragraph) + strspn(text + strlen(paragraph), "\n");
        row = draw_paragraph(grid, area, row, paragraph);
        row += *text && !is_entry && !str_starts(text, "- ");
    }
    return row;
}

static struct rect inside_of(struct rect area)
{
    return (struct rect){ area.x + 1, area.y + 1, MIN(area.cols - 2, READABLE_COLS),
                          area.rows - 1 };
}

static int rows_hidden(const struct text_panel *panel, struct rect area)
{
    const int rows = draw_prose(NULL, inside_of(area), 0, panel->text);
    return MAX(rows - inside_of(area).rows, 0);
}

void text_panel_draw(const struct text_panel *panel, struct grid *grid, struct rect area)
{
    const int hidden = rows_hidden(panel, area);
    const int top = MIN(panel->top, hidden);
    grid_clear(grid, area);
    struct pen title = draw_heading(grid, rect_inset(area, 1), panel->title);
    draw_hidden_counts(&title, (size_t)top, (size_t)(hidden - top));
    draw_prose(grid, inside_of(area), -top, panel->text);
}

void text_panel_scroll(struct text_panel *panel, struct rect area, int rows)
{
    const int hidden = rows_hidden(panel, area);
    panel->top = CLAMP(panel->top + rows, 0, hidden);
}
