/* The answer to "why this order?", for whatever the user has selected. */
#include "explain/narrate.h"
#include "explain/rules.h"
#include "view/layout/pane.h"
#include "view/screens/parts.h"

bool why_subject(const struct scene *scene, struct cause_subject *subject)
{
    const struct trace *trace = scene->trace;
    const struct view *view = scene->view;
    const size_t lines = world_line_count(trace, scene->event_index);
    *subject = (struct cause_subject){ .callback = trace->steps.items[scene->step].callback };
    if (view->focus == PANE_CONSOLE && lines) {
        const uint32_t printed = trace->lines.items[MIN(view->selected, lines - 1)].event;
        subject->callback = trace->steps.items[world_step_showing(trace, printed) - 1].callback;
    } else if (view->focus != PANE_COUNT && pane_types[view->focus]->placed) {
        const size_t item = pane_selected(scene, view->focus);
        const uint32_t placed = pane_types[view->focus]->placed(scene, view->focus, item);
        if (placed)
            *subject = (struct cause_subject){ .placed = placed };
    }
    return subject->callback || subject->placed;
}

/* Each of these takes what it draws off the top of an area. */
static void take_heading(struct grid *grid, struct rect *area, const char *heading)
{
    draw_heading(grid, rect_take_rows(area, 1), heading);
}

static void take_paragraph(struct grid *grid, struct rect *area, cell_style style, const char *text)
{
    rect_take_rows(area, grid_paragraph(grid, *area, 0, style, text));
}

static void take_race(const struct scene *scene, const struct event *race, const char *heading,
                      struct grid *grid, struct rect *area)
{
    take_heading(grid, area, heading);
    take_paragraph(grid, area, ROLE_PLAIN, _(race_reason(race->rule)));
    for (int is_other = 0; is_other <= 1; is_other++) {
        SCOPED struct buf way = { 0 };
        SCOPED struct buf text = { 0 };
        narrate_choice(scene->trace, race, (race->number != 0) != is_other, &way);
        say(&text, is_other ? N_("The other way: {what}.") : N_("In this run: {what}."),
            .what = way.bytes);
        take_paragraph(grid, area, is_other ? ROLE_FAINT : ROLE_PLAIN, text.bytes);
    }
    rect_take_rows(area, 1);
}

static void take_reason(const struct scene *scene, struct cause_subject subject, struct grid *grid,
                        struct rect *area)
{
    const struct rule_words *rule = words_for_rule(causes_rule(scene->trace, subject));
    SCOPED struct buf text = { 0 };
    causes_say_wait(scene->trace, subject, scene->event_index, &text);
    take_paragraph(grid, area, ROLE_PLAIN, text.bytes);
    rect_take_rows(area, 1);
    if (rule->full) {
        take_heading(grid, area, _("The rule"));
        take_paragraph(grid, area, ROLE_PLAIN, _(rule->full));
        buf_truncate(&text, 0);
        say(&text, N_("Source: {what}"), .what = _(rule->source));
        take_paragraph(grid, area, ROLE_FAINT, text.bytes);
        rect_take_rows(area, 1);
    }
}

static void draw_causes(const struct scene *scene, const struct causes *causes, struct grid *grid,
                        struct rect area)
{
    const size_t first = first_in_view(causes->count, scene->view->choice, area.rows);
    SCOPED struct buf text = { 0 };
    for (size_t i = first; i < MIN(causes->count, first + (size_t)area.rows); i++) {
        const struct link *link = &causes->links[i];
        const bool chosen = i == scene->view->choice;
        struct pen pen = pen_in(grid, area, (int)(i - first));
        buf_truncate(&text, 0);
        say(&text, N_("step {n}"), .n = (int64_t)run_step_of(link->thread, link->step));
        pen_right(&pen, ROLE_FAINT, text.bytes);
        begin_choice(&pen, chosen);
        buf_truncate(&text, 0);
        buf_puts(&text, i > 1 ? _("which ") : "");
        causes_say_link(link, &text);
        struct scene there = *scene;
        there.trace = &link->thread->trace;
        pen_text(&pen, scene_style_of(&there, link->label), text.bytes);
        end_choice(grid, (struct rect){ area.x, pen.y, area.cols, 1 },
                   chosen && !scene->view->hides_keys);
    }
}

void why_draw(const struct scene *scene, struct grid *grid, struct rect area)
{
    struct cause_subject subject;
    struct causes causes;
    SCOPED struct buf title = { 0 };
    if (!why_subject(scene, &subject))
        return;
    causes_of(scene->playback, subject, &causes);
    const struct event *ahead = scene_next(scene) && scene->view->focus == PANE_COUNT
                                    ? world_race_ahead(scene->trace, scene->step)
                                    : NULL;
    const struct event *behind =
        subject.callback
            ? world_race_ahead(scene->trace,
                               trace_callback(scene->trace, subject.callback)->begin - 1)
            : NULL;
    if (ahead)
        take_race(scene, ahead, _("Why what runs next is a race"), grid, &area);
    buf_puts(&title, _("Why? "));
    causes_say_link(&causes.links[0], &title);
    take_heading(grid, &area, title.bytes);
    take_reason(scene, subject, grid, &area);
    if (behind && !ahead)
        take_race(scene, behind, _("Why that was a race"), grid, &area);
    take_heading(grid, &area, _("Causes"));
    draw_causes(scene, &causes, grid, area);
}
