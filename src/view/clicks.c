#include "view/clicks.h"

#include "explain/names.h"
#include "explain/words.h"
#include "view/panes.h"

enum {
    BOX_COLS = 52
};

struct click_targets click_targets_at(const struct trace *trace, uint32_t moment)
{
    struct click_targets targets = { 0 };
    uint32_t placed[LISTING_ROOM];
    const size_t count =
        history_list(&trace->lanes[LANE_WAIT_EVENT], moment, placed, COUNT_OF(placed));
    for (size_t i = 0; i < count && targets.count < MOST_CLICK_TARGETS; i++) {
        const uint32_t label = trace->events.items[placed[i]].label;
        const uint32_t target = trace_label(trace, label)->target;
        size_t same = 0;
        while (same < targets.count && trace_label(trace, targets.labels[same])->target != target)
            same++;
        if (trace_label(trace, label)->work == WORK_INPUT && same == targets.count)
            targets.labels[targets.count++] = label;
    }
    return targets;
}

void clicks_draw(const struct scene *scene, struct grid *grid, struct rect area)
{
    const struct click_targets targets = click_targets_at(scene->trace, scene->moment);
    const int rows = MIN((int)targets.count, area.rows - 2);
    const struct rect inside =
        draw_box(grid,
                 (struct rect){ area.x + (area.cols - BOX_COLS) / 2,
                                area.y + (area.rows - rows - 2) / 2, BOX_COLS, rows + 2 },
                 _("Click now: ↓↑ choose, Enter clicks, Esc cancels"));
    const size_t first = first_in_view(targets.count, scene->view->choice, rows);
    struct buf name = { 0 };
    for (int row = 0; row < rows; row++) {
        const uint32_t label = targets.labels[first + (size_t)row];
        const bool chosen = first + (size_t)row == scene->view->choice;
        struct pen pen = pen_in(grid, inside, row);
        pen_text(&pen, STYLE_BOLD, chosen ? "▶ " : "  ");
        pen_text(
            &pen, chosen ? STYLE_REVERSE : ROLE_PLAIN,
            click_target_name(trace_text(scene->trace, trace_label(scene->trace, label)->target)));
        buf_truncate(&name, 0);
        name_in_list(scene->trace, label, &name);
        pen.x++;
        pen_right(&pen, ROLE_EVENT, name.bytes);
    }
    buf_free(&name);
}
