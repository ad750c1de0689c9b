/* Lists that open over the panes: the elements that can be clicked, and the program's files. */
#include "explain/names.h"
#include "view/draw/widgets.h"
#include "view/screens/parts.h"

enum {
    BOX_COLS = 52
};

struct click_targets click_targets_at(const struct trace *trace, uint32_t event_index)
{
    struct click_targets targets = { 0 };
    uint32_t placed[LISTING_ROOM];
    const size_t count =
        history_list(&trace->lanes[LANE_WAIT_EVENT], event_index, placed, COUNT_OF(placed));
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

static void draw_target(const struct scene *scene, uint32_t label, struct pen pen)
{
    SCOPED struct buf name = { 0 };
    pen_text(&pen, ROLE_PLAIN,
             click_target_name(trace_text(scene->trace, trace_label(scene->trace, label)->target)));
    name_in_list(scene->trace, label, &name);
    pen.x++;
    pen_right(&pen, ROLE_EVENT, name.bytes);
}

void chooser_draw(const struct scene *scene, struct grid *grid, struct rect area)
{
    const bool lists_files = scene->view->overlay == OVERLAY_FILES;
    const struct scene main = scene_of_thread(scene, 0);
    const struct click_targets targets = click_targets_at(main.trace, main.event_index);
    const size_t items = lists_files ? main.trace->sources.count : targets.count;
    const int cols = MIN(BOX_COLS, area.cols);
    const int rows = (int)MIN(items, (size_t)area.rows - 2);
    const struct rect box = { area.x + (area.cols - cols) / 2, area.y + (area.rows - rows - 2) / 2,
                              cols, rows + 2 };
    const size_t first = first_in_view(items, scene->view->choice, rows);
    draw_border(grid, box, ROLE_PLAIN, true);
    struct pen pen = pen_in(grid, rect_inset(box, 1), 0);
    pen_printf(&pen, STYLE_BOLD, " %s ", lists_files ? _("Files") : _("Click now"));
    for (size_t i = first; i < first + (size_t)rows; i++) {
        pen = pen_in(grid, rect_inset(box, 1), 1 + (int)(i - first));
        const struct rect place = begin_choice(&pen, i == scene->view->choice);
        if (lists_files)
            pen_text(&pen, ROLE_PLAIN, playback_file(scene->playback, (uint32_t)i + 1)->name);
        else
            draw_target(&main, targets.labels[i], pen);
        end_choice(grid, place, i == scene->view->choice);
    }
}
