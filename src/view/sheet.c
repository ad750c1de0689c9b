#include "view/sheet.h"

#include "base/text.h"
#include "view/panes.h"

#include <string.h>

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
    pen_text(&pen, ROLE_EVENT | STYLE_BOLD, paragraph);
    area.x += TERM_COLS;
    area.cols -= TERM_COLS;
    return grid_paragraph(grid, area, row + (text_cols(paragraph) >= TERM_COLS), ROLE_PLAIN,
                          tab + 1);
}

int draw_prose(struct grid *grid, struct rect area, int row, const char *text)
{
    while (*text) {
        char *paragraph = mem_copy(text, strcspn(text, "\n"));
        const bool is_entry = strchr(paragraph, '\t') != NULL;
        text += strlen(paragraph) + strspn(text + strlen(paragraph), "\n");
        row = draw_paragraph(grid, area, row, paragraph);
        row += *text && !is_entry && !str_starts(text, "- ");
        free(paragraph);
    }
    return row;
}

static struct rect inside_of(struct rect area)
{
    return (struct rect){ area.x + 1, area.y + 1, MIN(area.cols - 2, READABLE_COLS),
                          area.rows - 1 };
}

static int rows_hidden(const struct sheet *sheet, struct rect area)
{
    const int rows = draw_prose(NULL, inside_of(area), 0, sheet->text);
    return MAX(rows - inside_of(area).rows, 0);
}

void sheet_draw(const struct sheet *sheet, struct grid *grid, struct rect area)
{
    const int hidden = rows_hidden(sheet, area);
    const int top = MIN(sheet->top, hidden);
    grid_clear(grid, area);
    struct pen title = rule_with_title(grid, area);
    draw_hidden_counts(&title, (size_t)top, (size_t)(hidden - top));
    pen_printf(&title, STYLE_BOLD, "%s ", sheet->title);
    draw_prose(grid, inside_of(area), -top, sheet->text);
}

void sheet_scroll(struct sheet *sheet, struct rect area, int rows)
{
    const int hidden = rows_hidden(sheet, area);
    sheet->top = CLAMP(sheet->top + rows, 0, hidden);
}
