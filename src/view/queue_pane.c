/* The three queues, head first, and the work that is still waiting. */
#include "base/text.h"
#include "explain/names.h"
#include "explain/words.h"
#include "view/panes.h"

enum {
    SHORTEST_HINT = 8,
    SHORTEST_NAME = 12
};

static enum group group_for(enum pane pane)
{
    return (enum group)(pane - PANE_TICKS);
}

static size_t count_entries(const struct scene *scene, enum pane pane)
{
    return world_count(scene->trace, group_for(pane), scene->moment);
}

static void draw_pool(const struct scene *scene, struct pen *pen)
{
    const size_t busy = history_count(&scene->trace->lanes[LANE_WAIT_POOL], scene->moment);
    if (!busy)
        return;
    pen_printf(pen, ROLE_PLAIN, " · %s ", _("pool"));
    const size_t workers = scene->trace->pool_size ? scene->trace->pool_size : POOL_WORKERS;
    for (size_t worker = 0; worker < workers; worker++)
        pen_text(pen, ROLE_IO, worker < busy ? "■" : "□");
}

static void draw_title(const struct scene *scene, enum pane pane, struct pen *pen)
{
    static const char *const titles[GROUP_COUNT] = { "nextTick", N_("Microtasks"), N_("Macrotasks"),
                                                     N_("Waiting") };
    static const enum role roles[GROUP_COUNT] = { ROLE_TICK, ROLE_MICROTASK };
    pen_printf(pen, roles[group_for(pane)] | STYLE_BOLD, "%s (%zu)", _(titles[group_for(pane)]),
               count_entries(scene, pane));
    if (pane == PANE_WAITING)
        draw_pool(scene, pen);
}

/* What an entry waits for, or which of the browser's task queues it is in. */
static void describe_place(const struct scene *scene, const struct event *placed, struct buf *out)
{
    static const char *const places[LANE_COUNT] = {
        [LANE_INPUT] = N_("input"),           [LANE_USER_BLOCKING] = "user-blocking",
        [LANE_RESUME] = N_("resumes"),        [LANE_BACKGROUND] = "background",
        [LANE_WAIT_WORKER] = N_("no worker"), [LANE_WAIT_THIS_FRAME] = N_("this frame"),
        [LANE_WAIT_FRAME] = N_("next frame"), [LANE_WAIT_IDLE] = N_("when idle"),
    };
    const bool waits = !lane_is_queue(placed->lane);
    const nanos left = placed->value - scene->event->time;
    if (places[placed->lane] && !(waits && left <= 0))
        buf_puts(out, _(places[placed->lane]));
    else if (waits && placed->value != NEVER)
        say(out, left > 0 ? N_("in {time}") : N_("overdue"), (struct blanks){ .time = left });
    if (waits && placed->number)
        buf_puts(out, out->length ? " unref" : "unref");
}

static bool runs_next(const struct scene *scene, const struct event *placed)
{
    const size_t next = scene->trace->steps.items[scene->step].callback + 1;
    const bool overdue = placed->lane == LANE_WAIT_TIMER && placed->value <= scene->event->time;
    return !scene->running &&
           (lane_is_queue(placed->lane) || placed->lane == LANE_WAIT_THIS_FRAME || overdue) &&
           next <= scene->trace->callbacks.count &&
           trace_callback_event(scene->trace, next)->entry == placed->entry;
}

static void draw_entry(const struct scene *scene, struct pen pen, uint32_t moment)
{
    const struct event *placed = &scene->trace->events.items[moment];
    const struct label *label = trace_label(scene->trace, placed->label);
    const bool is_new = moment > scene->news;
    const cell_style style =
        style_for_label(scene->trace, placed->label) | (is_new ? STYLE_BOLD : 0);
    struct buf text = { 0 };
    pen.right--;
    pen_text(&pen, style, runs_next(scene, placed) ? "▶" : " ");
    pen_text(&pen, style, is_new ? "+ " : "  ");
    describe_place(scene, placed, &text);
    pen_right(&pen, ROLE_FAINT, buf_text(&text));

    buf_truncate(&text, 0);
    name_in_list(scene->trace, placed->label, &text);
    if (text_cols(text.bytes) > pen_room(&pen) && label->name && !label->internal) {
        buf_truncate(&text, 0);
        text_add_clipped(&text, trace_text(scene->trace, label->name),
                         MAX(SHORTEST_NAME, pen_room(&pen) - 5));
        buf_printf(&text, " :%u", label->line);
    }
    pen_text(&pen, style, text.bytes);
    pen.x++;
    const char *hint = trace_text(scene->trace, label->hint);
    if (pen_room(&pen) >= MIN(SHORTEST_HINT, text_cols(hint)))
        pen_right(&pen, ROLE_STRING, hint);
    buf_free(&text);
}

static void draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                 size_t first)
{
    struct listing listing;
    world_list(scene->trace, group_for(pane), scene->moment, first + (size_t)area.rows, &listing);
    for (size_t i = first; i < listing.count; i++)
        draw_entry(scene, pen_in(grid, area, (int)(i - first)), listing.placed[i]);
}

const struct pane_type queue_pane = { .items = count_entries, .title = draw_title, .draw = draw };
