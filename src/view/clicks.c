#include "view/clicks.h"

#include "explain/names.h"
#include "explain/words.h"
#include "view/panes.h"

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

static void draw_target(const struct scene *scene, size_t item, cell_style style, struct pen pen)
{
    const uint32_t label = click_targets_at(scene->trace, scene->moment).labels[item];
    struct buf name = { 0 };
    pen_text(&pen, style,
             click_target_name(trace_text(scene->trace, trace_label(scene->trace, label)->target)));
    name_in_list(scene->trace, label, &name);
    pen.x++;
    pen_right(&pen, ROLE_EVENT, name.bytes);
    buf_free(&name);
}

void clicks_draw(const struct scene *scene, struct grid *grid, struct rect area)
{
    draw_choices(scene, grid, area, _("Click now: ↓↑ choose, Enter clicks, Esc cancels"),
                 click_targets_at(scene->trace, scene->moment).count, draw_target);
}
