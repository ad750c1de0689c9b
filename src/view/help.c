/* The list of keys, and what the marks on the screen mean. */
#include "explain/words.h"
#include "view/panes.h"

enum {
    KEY_COLS = 14,
    LEGEND_ROWS = 5
};

static void draw_legend(struct grid *grid, struct rect area)
{
    static const struct {
        const char *mark;
        const char *meaning;
    } marks[] = {
        { "▶ ✓", N_("runs next; has just run") },
        { "+", N_("new since the last press") },
        { "◆", N_("a queued callback starts here") },
        { "◇", N_("a waiting callback starts here") },
        { "▪", N_("one queued callback, on the ring") },
        { "#2", N_("the second callback of its line") },
        { "[ ]", N_("work of the runtime or a package") },
        { "┃", N_("the rest of a function that awaits") },
    };
    for (int i = 0; i < (int)COUNT_OF(marks); i++) {
        struct pen pen = pen_in(
            grid, (struct rect){ area.x + i % 2 * area.cols / 2, area.y, area.cols / 2, area.rows },
            i / 2);
        const int meaning = pen.x + 4;
        pen_text(&pen, STYLE_BOLD, marks[i].mark);
        pen.x = meaning;
        pen_text(&pen, ROLE_PLAIN, _(marks[i].meaning));
    }
}

void help_draw(const struct scene *scene, struct grid *grid, struct rect area)
{
    struct pen title = rule_with_title(grid, area);
    pen_printf(&title, STYLE_BOLD, "%s ", _("Keys"));
    int count = 0;
    while (scene->view->key_at((size_t)count))
        count++;
    const int per_column = (count + 1) / 2;
    for (int i = 0; i < count; i++) {
        const struct key_help *key = scene->view->key_at((size_t)i);
        const struct rect column = { 1 + i / per_column * area.cols / 2, area.y + 1,
                                     area.cols / 2 - 1, area.rows - LEGEND_ROWS - 1 };
        struct pen pen = pen_in(grid, column, i % per_column);
        pen_text(&pen, STYLE_BOLD, _(key->keys));
        pen.x = column.x + (i < per_column ? KEY_COLS : KEY_COLS / 2 + 2);
        pen_text(&pen, ROLE_PLAIN, _(key->help));
    }
    const int legend = area.y + MIN(per_column + 2, area.rows - LEGEND_ROWS);
    title = rule_with_title(grid, (struct rect){ 0, legend, area.cols, 1 });
    pen_printf(&title, STYLE_BOLD, "%s ", _("Marks"));
    draw_legend(grid, (struct rect){ 1, legend + 1, area.cols, LEGEND_ROWS - 1 });
}
