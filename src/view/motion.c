#include "view/motion.h"

#include "explain/teller.h"
#include "view/panes.h"

#include <math.h>

enum {
    WAIT_MS = 800,
    FLIGHT_MS = 520,
    WALK_MS = 200,
    GLANCE_MS = 300,
    EVENTS_LOOKED_AT = 64,
};

static bool moves_work(const struct trace *trace, size_t from, size_t to)
{
    const uint32_t since = trace->steps.items[from].event;
    const uint32_t until = trace->steps.items[to].event;
    for (uint32_t moment = since + 1; moment <= until; moment++) {
        const struct event *event = &trace->events.items[moment];
        if (event->kind == EVENT_PLACE || event->kind == EVENT_OUTPUT ||
            (event->kind == EVENT_BEGIN && event->entry) || moment - since > EVENTS_LOOKED_AT)
            return true;
    }
    return false;
}

struct beat motion_beat(const struct trace *trace, size_t from, size_t to)
{
    const struct event *before = trace_step_event(trace, from);
    const struct event *after = trace_step_event(trace, to);
    const bool flies = moves_work(trace, from, to);
    const bool walks = before->phase != after->phase;
    const bool waits = after->time - before->time >= NOTICEABLE_TIME;
    return (struct beat){
        .wait_ms = waits ? WAIT_MS : 0,
        .travel_ms = flies            ? FLIGHT_MS
                     : walks || waits ? WALK_MS
                                      : GLANCE_MS,
        .moves = flies || walks || waits,
    };
}

struct frames {
    struct grid *before; /* which becomes the picture */
    struct grid after;
    size_t first_spot; /* of `before`; any earlier ones are another run's */
    size_t end_spot;
    uint32_t since; /* the moment of `before` */
    double part;    /* of the way that has been gone */
};

static const struct spot *spot_before(const struct frames *frames, enum spot_kind kind)
{
    for (size_t i = frames->first_spot; i < frames->end_spot; i++) {
        if (frames->before->spots.items[i].kind == kind)
            return &frames->before->spots.items[i];
    }
    return NULL;
}

/* An interval is on the stack and in Waiting at once, so its own pane goes first. */
static const struct spot *same_entry_before(const struct frames *frames, const struct spot *entry)
{
    const struct spot *found = NULL;
    for (size_t i = frames->first_spot; i < frames->end_spot && entry->id; i++) {
        const struct spot *spot = &frames->before->spots.items[i];
        if ((spot->kind == SPOT_ENTRY || spot->kind == SPOT_FOLDED) && spot->id == entry->id &&
            (!found || spot->pane == entry->pane))
            found = spot;
    }
    return found;
}

/* Where the thing at a spot comes from. NULL when it only appears, or has not moved. */
static const struct spot *origin_of(const struct frames *frames, const struct scene *to,
                                    const struct spot *spot)
{
    if (spot->kind == SPOT_PRINT)
        return spot->id > frames->since ? spot_before(frames, SPOT_LIT) : NULL;
    if (spot->kind != SPOT_ENTRY)
        return NULL;
    const struct spot *same = same_entry_before(frames, spot);
    if (same)
        return same->area.x == spot->area.x && same->area.y == spot->area.y ? NULL : same;
    const struct pane_type *type = pane_type_of(spot->pane);
    const bool is_new = type->placed && type->placed(to, spot->pane, spot->item) > frames->since;
    return is_new ? spot_before(frames, SPOT_LIT) : NULL;
}

static int between(int from, int to, double part)
{
    return from + (int)lround((to - from) * part);
}

/* What goes from one pane to another is lit on its way. What moves up in its queue is not. */
static void draw_traveller(const struct frames *frames, const struct spot *from,
                           const struct spot *to)
{
    const bool shuffles =
        from->kind == SPOT_ENTRY && from->pane == to->pane && from->area.x == to->area.x;
    const struct rect start = shuffles ? from->area : from->words;
    const struct rect end = shuffles ? to->area : to->words;
    const struct rect now = { between(start.x, end.x, frames->part),
                              between(start.y, end.y, frames->part), end.cols, 1 };
    struct pen pen = pen_in(frames->before, now, 0);
    const struct cell *cells = grid_cell(&frames->after, end.x, end.y);
    pen_cells(&pen, cells, end.cols);
    if (!shuffles && end.cols > 0)
        grid_restyle(frames->before, now, (cells->style & STYLE_ROLE) | STYLE_REVERSE | STYLE_BOLD);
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

static void walk_token(const struct frames *frames, const struct spot *from, const struct spot *to)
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
    vec_each (const struct spot, spot, &frames->after.spots) {
        const struct spot *from = origin_of(frames, to, spot);
        if (from && from->kind == SPOT_ENTRY && from->pane != PANE_STACK)
            grid_clear(frames->before, from->area);
        if (spot->kind == SPOT_TOKEN && (from = spot_before(frames, SPOT_TOKEN)))
            walk_token(frames, from, spot);
    }
    /* Backwards, so that the head of a queue passes over the others. */
    for (size_t i = frames->after.spots.count; i-- > 0;) {
        const struct spot *from = origin_of(frames, to, &frames->after.spots.items[i]);
        if (from)
            draw_traveller(frames, from, &frames->after.spots.items[i]);
    }
}

void motion_draw(struct scene from, const struct scene *to, double ms, scene_painter *paint,
                 struct grid *grid)
{
    const struct beat beat = motion_beat(from.trace, from.step, to->step);
    const double waited = beat.wait_ms ? MIN(ms / beat.wait_ms, 1) : 0;
    const double part = CLAMP((ms - beat.wait_ms) / beat.travel_ms, 0, 1);
    struct frames frames = { .before = grid,
                             .first_spot = grid->spots.count,
                             .since = from.moment,
                             .part = part * part * (3 - 2 * part) };
    from.moving = true;
    from.time += (nanos)((double)(to->time - from.time) * waited);
    paint(&from, grid);
    frames.end_spot = grid->spots.count;
    if (!beat.moves || ms < beat.wait_ms)
        return;
    grid_reset(&frames.after, grid->cols, grid->rows);
    paint(to, &frames.after);
    draw_travel(&frames, to);
    grid_free(&frames.after);
}
