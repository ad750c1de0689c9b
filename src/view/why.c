#include "view/why.h"

#include "explain/rules.h"
#include "explain/words.h"
#include "view/panes.h"

bool why_subject(const struct scene *scene, struct subject_of_why *subject)
{
    const struct trace *trace = scene->trace;
    const struct view *view = scene->view;
    const size_t lines = world_line_count(trace, scene->moment);
    *subject = (struct subject_of_why){ .callback = trace->steps.items[scene->step].callback };
    if (view->focus == PANE_CONSOLE && lines) {
        const uint32_t printed = trace->lines.items[MIN(view->selected, lines - 1)].event;
        subject->callback = trace->steps.items[world_step_showing(trace, printed) - 1].callback;
    } else if (view->focus != PANE_COUNT && pane_type_of(view->focus)->placed) {
        const size_t item = MIN(view->selected, pane_last_selectable(scene, view->focus));
        const uint32_t placed = pane_type_of(view->focus)->placed(scene, view->focus, item);
        if (placed)
            *subject = (struct subject_of_why){ .placed = placed };
    }
    return subject->callback || subject->placed;
}

static int draw_heading(struct grid *grid, struct rect area, int row, const char *heading)
{
    struct pen pen =
        rule_with_title(grid, (struct rect){ area.x - 1, area.y + row, area.cols + 2, 1 });
    pen_printf(&pen, STYLE_BOLD, "%s ", heading);
    return row + 1;
}

static int draw_reason(const struct scene *scene, struct subject_of_why subject, struct grid *grid,
                       struct rect area, int row)
{
    const struct rule_words *rule = words_for_rule(causes_rule(scene->trace, subject));
    struct buf text = { 0 };
    causes_say_wait(scene->trace, subject, scene->moment, &text);
    row = grid_paragraph(grid, area, row, ROLE_PLAIN, text.bytes);
    if (rule->full) {
        row = draw_heading(grid, area, row + 1, _("The rule"));
        row = grid_paragraph(grid, area, row, ROLE_PLAIN, _(rule->full));
        buf_truncate(&text, 0);
        say(&text, N_("Source: {what}"), (struct blanks){ .what = _(rule->source) });
        row = grid_paragraph(grid, area, row, ROLE_FAINT, text.bytes);
    }
    buf_free(&text);
    return row + 1;
}

static void draw_chain(const struct scene *scene, const struct causes *causes, struct grid *grid,
                       struct rect area)
{
    const size_t first = first_in_view(causes->count, scene->view->choice, area.rows);
    struct buf text = { 0 };
    for (size_t i = first; i < MIN(causes->count, first + (size_t)area.rows); i++) {
        const struct link *link = &causes->links[i];
        const bool chosen = i == scene->view->choice;
        struct pen pen = pen_in(grid, area, (int)(i - first));
        buf_truncate(&text, 0);
        say(&text, N_("step {n}"), (struct blanks){ .n = (int64_t)link->step });
        pen_right(&pen, ROLE_FAINT, text.bytes);
        pen_text(&pen, STYLE_BOLD, chosen ? "▶ " : "  ");
        buf_truncate(&text, 0);
        buf_puts(&text, i > 1 ? _("which ") : "");
        causes_say_link(scene->trace, link, &text);
        pen_text(&pen, style_for_label(scene->trace, link->label) | (chosen ? STYLE_BOLD : 0),
                 text.bytes);
    }
    buf_free(&text);
}

void why_draw(const struct scene *scene, struct grid *grid, struct rect area)
{
    struct subject_of_why subject;
    struct causes causes;
    struct buf title = { 0 };
    if (!why_subject(scene, &subject))
        return;
    causes_of(scene->trace, subject, &causes);
    area = (struct rect){ area.x + 1, area.y, area.cols - 2, area.rows };
    buf_puts(&title, _("Why? "));
    causes_say_link(scene->trace, &causes.links[0], &title);
    int row = draw_heading(grid, area, 0, title.bytes);
    row = draw_reason(scene, subject, grid, area, row);
    row = draw_heading(grid, area, row,
                       scene->view->hides_keys
                           ? _("Causes")
                           : _("Causes: ↓↑ choose, Enter jumps there, Esc closes"));
    draw_chain(scene, &causes, grid,
               (struct rect){ area.x, area.y + row, area.cols, MAX(area.rows - row, 0) });
    buf_free(&title);
}
