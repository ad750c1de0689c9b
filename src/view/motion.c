#include "view/motion.h"

#include "explain/narrator.h"
#include "view/layout/pane.h"
#include "view/screens/run.h"

#include <math.h>

enum {
    LEAVE_MS = 320,
    WAIT_MS = 800,
    FLIGHT_MS = 520,
    WALK_MS = 120,
    GLANCE_MS = 300,
    EVENTS_SEARCHED = 64,
};

static bool moves_work(const struct trace *trace, size_t from, size_t to)
{
    const uint32_t since = trace->steps.items[from].event;
    const uint32_t until = trace->steps.items[to].event;
    for (uint32_t event_index = since + 1; event_index <= until; event_index++) {
        const struct event *event = &trace->events.items[event_index];
        if (event->kind == EVENT_PLACE || event->kind == EVENT_OUTPUT ||
            (event->kind == EVENT_BEGIN && event->entry) || event_index - since > EVENTS_SEARCHED)
            return true;
    }
    return false;
}

struct segment motion_segment(const struct playback *run, size_t from, size_t to)
{
    const struct thread_step start = run_step(run, from);
    const struct thread_step end = run_step(run, to);
    const struct trace *trace = &end.thread->trace;
    const size_t since = MAX(run_steps_taken(end.thread, from), 1) - 1;
    const bool flies = moves_work(trace, since, end.step);
    const bool walks =
        trace_step_event(trace, since)->phase != trace_step_event(trace, end.step)->phase;
    const bool waits = run_time(run, to) - run_time(run, from) >= NOTICEABLE_TIME;
    const bool leaves = trace_step_event(&start.thread->trace, start.step)->kind == EVENT_END;
    return (struct segment){
        .leave_ms = leaves ? LEAVE_MS : 0,
        .wait_ms = waits ? WAIT_MS : 0,
        .travel_ms = flies            ? FLIGHT_MS
                     : walks || waits ? WALK_MS
                                      : GLANCE_MS,
        .moves = flies || walks || waits || leaves,
    };
}

struct frames {
    struct grid *before; /* which becomes the picture */
    struct grid after;
    size_t first_region; /* of `before`; any earlier ones are another run's */
    uint32_t since;      /* the event index of `before` */
    double part;         /* of the way that has been gone */
};

static const struct hit_region *region_before(const struct frames *frames, enum region_kind kind)
{
    const struct hit_region *region = grid_find_region(frames->before, frames->first_region, kind);
    return region && !region->aside ? region : NULL;
}

/* An interval is on the stack and in Waiting at once, so its own pane goes first. */
static const struct hit_region *same_entry_before(const struct frames *frames,
                                                  const struct hit_region *entry)
{
    const struct hit_region *found = NULL;
    for (size_t i = frames->first_region; i < frames->before->regions.count && entry->id; i++) {
        const struct hit_region *region = &frames->before->regions.items[i];
        if ((region->kind == REGION_ENTRY || region->kind == REGION_FOLDED) &&
            region->id == entry->id && !region->aside && (!found || region->pane == entry->pane))
            found = region;
    }
    return found;
}

/* The row or the heading of the thread that has sent an entry, if that is a message. */
static const struct hit_region *sender_of(const struct frames *frames, const struct trace *trace,
                                          uint32_t entry)
{
    const uint32_t received = trace_entry(trace, entry)->message;
    for (size_t i = frames->first_region; received && i < frames->before->regions.count; i++) {
        const struct hit_region *region = &frames->before->regions.items[i];
        if (region->kind == REGION_THREAD && region->id == trace->events.items[received].number)
            return region;
    }
    return NULL;
}

/* Where the thing at a region comes from. NULL when it only appears, or has not moved. */
static const struct hit_region *origin_of(const struct frames *frames, const struct scene *to,
                                          const struct hit_region *region)
{
    if (region->kind == REGION_PRINT)
        return region->id > frames->since ? region_before(frames, REGION_CODE) : NULL;
    if (region->kind != REGION_ENTRY || region->aside)
        return NULL;
    const struct hit_region *same = same_entry_before(frames, region);
    if (same)
        return same->area.x == region->area.x && same->area.y == region->area.y ? NULL : same;
    if (trace_entry(to->trace, region->id)->message > frames->since)
        return sender_of(frames, to->trace, region->id);
    const struct pane_type *type = pane_types[region->pane];
    const bool is_new =
        type->placed && type->placed(to, region->pane, region->item) > frames->since;
    return is_new ? region_before(frames, REGION_CODE) : NULL;
}

static int between(int from, int to, double part)
{
    return from + (int)lround((to - from) * part);
}

/* A card that goes to another pane is drawn in bold. One that moves up in its queue is not. */
static void draw_moving_region(const struct frames *frames, const struct hit_region *from,
                               const struct hit_region *to)
{
    const bool shuffles = from->kind == REGION_ENTRY && from->pane == to->pane;
    const struct rect start = shuffles ? from->area : from->words;
    const struct rect end = shuffles ? to->area : to->words;
    const struct rect now = { between(start.x, end.x, frames->part),
                              between(start.y, end.y, frames->part), end.cols, 1 };
    struct pen pen = pen_in(frames->before, now, 0);
    const struct cell *cells = grid_cell(&frames->after, end.x, end.y);
    pen_cells(&pen, cells, end.cols);
    if (!shuffles && end.cols > 0 && !(cells->style & STYLE_SOLID))
        grid_restyle(frames->before, now, (cells->style & STYLE_ROLE) | STYLE_RAISED | STYLE_BOLD);
}

/* How far round a track a cell is, clockwise from the top left corner. */
static int distance_round(struct rect track, struct rect cell)
{
    const int across = track.cols - 1;
    const int down = track.rows - 1;
    const int x = cell.x - track.x;
    const int y = cell.y - track.y;
    return y == 0 || x == across ? x + y : 2 * (across + down) - x - y;
}

static struct rect cell_round(struct rect track, int distance)
{
    const int across = track.cols - 1;
    const int down = track.rows - 1;
    const int back = distance - across - down;
    if (back <= 0)
        return (struct rect){ track.x + MIN(distance, across), track.y + MAX(distance - across, 0),
                              1, 1 };
    return (struct rect){ track.x + MAX(across - back, 0), track.y + down - MAX(back - across, 0),
                          1, 1 };
}

static void move_loop_dot(const struct frames *frames, const struct hit_region *from,
                          const struct hit_region *to)
{
    const struct rect track = from->area;
    const int lap = 2 * (track.cols + track.rows - 2);
    const int start = distance_round(track, from->words);
    const int way = (distance_round(track, to->words) - start + lap) % lap;
    *grid_cell(frames->before, from->words.x, from->words.y) = (struct cell){ .code = from->id };
    struct pen pen = pen_in(frames->before,
                            cell_round(track, between(start, start + way, frames->part) % lap), 0);
    pen_text(&pen, STYLE_BOLD, "●");
}

static void draw_travel(const struct frames *frames, const struct scene *to)
{
    vec_each (const struct hit_region, region, &frames->after.regions) {
        const struct hit_region *from = origin_of(frames, to, region);
        if (from && from->kind == REGION_ENTRY && from->pane != PANE_STACK)
            grid_clear(frames->before, from->area);
        if (region->kind == REGION_LOOP_DOT && !region->aside &&
            (from = region_before(frames, REGION_LOOP_DOT)))
            move_loop_dot(frames, from, region);
    }
    /* Backwards, so that the head of a queue passes over the others. */
    for (size_t i = frames->after.regions.count; i-- > 0;) {
        const struct hit_region *from = origin_of(frames, to, &frames->after.regions.items[i]);
        if (from)
            draw_moving_region(frames, from, &frames->after.regions.items[i]);
    }
}

void motion_draw(struct scene from, const struct scene *to, double ms, struct grid *grid)
{
    const struct segment segment = motion_segment(from.run, from.run_step, to->run_step);
    ms -= segment.leave_ms;
    const double waited = segment.wait_ms ? CLAMP(ms / segment.wait_ms, 0, 1) : 0;
    const double part = CLAMP((ms - segment.wait_ms) / segment.travel_ms, 0, 1);
    from.moving = true;
    from.on_stack = from.running;
    from.time += (nanos)((double)(to->time - from.time) * waited);
    /* Work travels in the thread that takes the later step, so that one is in view by then. */
    const bool travels = ms >= segment.wait_ms && scene_has_thread(&from, to->trace->thread);
    if (travels) {
        from = scene_of_thread(&from, to->trace->thread);
        from.aside = false;
    }
    struct frames frames = { .before = grid,
                             .first_region = grid->regions.count,
                             .since = from.event_index,
                             .part = part * part * (3 - 2 * part) };
    screen_draw(&from, grid);
    if (!segment.moves || !travels)
        return;
    grid_reset(&frames.after, grid->cols, grid->rows);
    screen_draw(to, &frames.after);
    draw_travel(&frames, to);
    grid_free(&frames.after);
}
