#include "view/screens/choosers.h"

#include "explain/names.h"
#include "explain/words.h"
#include "view/draw/widgets.h"

enum {
    BOX_COLS = 52
};

typedef void choice_painter(const struct scene *scene, size_t item, struct pen pen);

static void draw_choices(const struct scene *scene, struct grid *grid, struct rect area,
                         const char *title, size_t items, choice_painter *paint)
{
    const int cols = MIN(BOX_COLS, area.cols);
    const int rows = (int)MIN(items, (size_t)area.rows - 2);
    const struct rect box = { area.x + (area.cols - cols) / 2, area.y + (area.rows - rows - 2) / 2,
                              cols, rows + 2 };
    const size_t first = first_in_view(items, scene->view->choice, rows);
    draw_border(grid, box, ROLE_PLAIN, true);
    struct pen pen = pen_in(grid, rect_inset(box, 1), 0);
    pen_printf(&pen, STYLE_BOLD, " %s ", title);
    for (int row = 0; row < rows; row++) {
        const struct rect place = { box.x + 1, box.y + 1 + row, cols - 2, 1 };
        const bool is_chosen = first + (size_t)row == scene->view->choice;
        pen = pen_in(grid, place, 0);
        begin_choice(&pen, is_chosen);
        paint(scene, first + (size_t)row, pen);
        end_choice(grid, place, is_chosen);
    }
}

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

static void draw_target(const struct scene *scene, size_t item, struct pen pen)
{
    const uint32_t label = click_targets_at(scene->trace, scene->event_index).labels[item];
    SCOPED struct buf name = { 0 };
    pen_text(&pen, ROLE_PLAIN,
             click_target_name(trace_text(scene->trace, trace_label(scene->trace, label)->target)));
    name_in_list(scene->trace, label, &name);
    pen.x++;
    pen_right(&pen, ROLE_EVENT, name.bytes);
}

void clicks_draw(const struct scene *scene, struct grid *grid, struct rect area)
{
    draw_choices(scene, grid, area, _("Click now"),
                 click_targets_at(scene->trace, scene->event_index).count, draw_target);
}

static void draw_file(const struct scene *scene, size_t item, struct pen pen)
{
    pen_text(&pen, ROLE_PLAIN, playback_file(scene->playback, (uint32_t)item + 1)->name);
}

void files_draw(const struct scene *scene, struct grid *grid, struct rect area)
{
    draw_choices(scene, grid, area, _("Files"), scene->trace->sources.count, draw_file);
}
