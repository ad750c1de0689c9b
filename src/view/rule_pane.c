/* Where there is room, the heart of what `w` tells stays in view. */
#include "explain/rules.h"
#include "explain/words.h"
#include "view/panes.h"
#include "view/why.h"

enum {
    TEXT_COLS = 250 /* of a long cause, wait and rule together */
};

static int rows_wanted(const struct scene *scene, int cols)
{
    (void)scene;
    return TEXT_COLS / MAX(cols - 2, 1) + 2;
}

static void draw_title(const struct scene *scene, enum pane pane, struct pen *pen)
{
    (void)scene;
    (void)pane;
    pen_text(pen, STYLE_BOLD, _("Why"));
}

static size_t draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first)
{
    (void)pane;
    (void)first;
    struct subject_of_why subject;
    struct causes causes;
    struct buf text = { 0 };
    if (!why_subject(scene, &subject) || (subject.placed && scene->view->hides_next))
        return 0;
    area.x++;
    area.cols -= 2;
    causes_of(scene->trace, subject, &causes);
    for (size_t i = 0; causes.count > 1 && i < 2; i++) {
        buf_puts(&text, i ? " " : "");
        causes_say_link(scene->trace, &causes.links[i], &text);
    }
    buf_puts(&text, text.length ? _(".") : "");
    int row = grid_paragraph(grid, area, 0, style_for_label(scene->trace, causes.links[0].label),
                             buf_text(&text));
    buf_truncate(&text, 0);
    if (causes.count > 1)
        causes_say_wait(scene->trace, subject, scene->moment, &text);
    row = grid_paragraph(grid, area, row, ROLE_PLAIN, buf_text(&text));
    const char *rule = words_for_rule(causes_rule(scene->trace, subject))->full;
    grid_paragraph(grid, area, row, ROLE_FAINT, rule ? _(rule) : "");
    buf_free(&text);
    return 0;
}

const struct pane_type rule_pane = {
    .flags = PANE_EXTRA | PANE_RIGID,
    .rows = rows_wanted,
    .title = draw_title,
    .draw = draw,
};
