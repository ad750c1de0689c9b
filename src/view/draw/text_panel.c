#include "view/draw/text_panel.h"

#include "view/draw/widgets.h"

enum {
    TERM_COLS = 17,
    READABLE_COLS = 110
};

int draw_prose(struct grid *grid, struct rect area, int row, const char *text)
{
    const struct rect beside = { area.x + TERM_COLS, area.y, area.cols - TERM_COLS, area.rows };
    while (*text) {
        SCOPED char *paragraph = mem_copy(text, strcspn(text, "\n"));
        char *tab = strchr(paragraph, '\t');
        struct pen pen = pen_in(grid, area, row);
        text += strlen(paragraph) + strspn(text + strlen(paragraph), "\n");
        if (tab) {
            *tab = '\0';
            pen_text(&pen, STYLE_BOLD, paragraph);
            row += text_cols(paragraph) >= TERM_COLS;
            row = grid_paragraph(grid, beside, row, ROLE_PLAIN, tab + 1);
        } else {
            row = grid_paragraph(grid, area, row, ROLE_PLAIN, paragraph) + (*text != '\0');
        }
    }
    return row;
}

static struct rect inside_of(struct rect area)
{
    return (struct rect){ area.x + 1, area.y + 1, MIN(area.cols - 2, READABLE_COLS),
                          area.rows - 1 };
}

int text_panel_rows_hidden(const struct text_panel *panel, struct rect area)
{
    const int rows = draw_prose(NULL, inside_of(area), 0, panel->text);
    return MAX(rows - inside_of(area).rows, 0);
}

void text_panel_draw(const struct text_panel *panel, struct grid *grid, struct rect area)
{
    const int hidden = text_panel_rows_hidden(panel, area);
    const int top = MIN(panel->top, hidden);
    grid_clear(grid, area);
    struct pen title = draw_heading(grid, rect_inset(area, 1), panel->title);
    draw_hidden_counts(&title, (size_t)top, (size_t)(hidden - top));
    draw_prose(grid, inside_of(area), -top, panel->text);
}
