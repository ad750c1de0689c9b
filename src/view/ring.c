#include "view/ring.h"

#include "base/text.h"
#include "explain/rules.h"
#include "explain/words.h"

static const struct station node_ring[] = {
    { PHASE_TIMERS, ROLE_TIMER, BAY_TIMERS, BAY_PENDING, .usual = true },
    { PHASE_PENDING, ROLE_IO, BAY_PENDING, BAY_POLL, .usual = false },
    { PHASE_PREPARE, ROLE_PLAIN, BAY_COUNT, BAY_COUNT, .usual = false },
    { PHASE_POLL, ROLE_IO, BAY_POLL, BAY_CHECK, .lower = true, .usual = true },
    { PHASE_CHECK, ROLE_IMMEDIATE, BAY_CHECK, BAY_CLOSE, .lower = true, .usual = true },
    { PHASE_CLOSE, ROLE_IO, BAY_CLOSE, BAY_INPUT, .lower = true },
};

static const struct station browser_ring[] = {
    { PHASE_TASK, ROLE_TIMER, BAY_INPUT, BAY_RENDER, .usual = true },
    { PHASE_RESIZE, ROLE_RENDER, BAY_RENDER, BAY_IDLE, .lower = true, .usual = true },
    { PHASE_IDLE, ROLE_IDLE, BAY_IDLE, BAY_COUNT, .lower = true },
};

const struct station *ring_stations(const struct scene *scene, size_t *count)
{
    *count = scene->in_browser ? COUNT_OF(browser_ring) : COUNT_OF(node_ring);
    return scene->in_browser ? browser_ring : node_ring;
}

const char *ring_station_name(const struct station *station)
{
    return phase_is_rendering(station->phase) ? _("render") : phase_title(station->phase);
}

void ring_place(const struct scene *scene, struct rect track, const struct share *wants, int gap,
                struct platform *platforms)
{
    size_t count;
    const struct station *stations = ring_stations(scene, &count);
    for (int lower = 0; lower <= 1; lower++) {
        struct share shares[MOST_STATIONS] = { 0 };
        for (size_t i = 0; i < count; i++) {
            if (stations[i].lower == lower)
                shares[i] = wants[i];
        }
        share_out(shares, count, track.cols - 1 - gap);
        for (int i = 0, used = 1; i < (int)count; used += shares[i++].got) {
            const int x =
                lower ? track.x + track.cols - used - shares[i].got : track.x + used + gap;
            if (stations[i].lower == lower)
                platforms[i] = (struct platform){ x, shares[i].got - gap, false };
        }
    }
}

static bool is_current(const struct scene *scene, const struct station *station)
{
    const enum phase phase = scene->event->phase;
    return station->phase == (phase_is_rendering(phase) ? PHASE_RESIZE : phase);
}

/* The loop stands still while the queues in its middle are emptied. */
static bool is_draining(const struct scene *scene)
{
    const struct event *origin = scene_origin(scene);
    return origin && group_of(origin->lane) < GROUP_MACROTASKS;
}

static const char *whereabouts(const struct scene *scene)
{
    const enum phase phase = scene->event->phase;
    if (phase == PHASE_SCRIPT)
        return _("not started");
    return phase == PHASE_TASK && is_draining(scene) ? _("microtasks") : phase_title(phase);
}

void ring_draw_whereabouts(const struct scene *scene, struct pen *pen)
{
    const enum phase phase = scene->event->phase;
    struct buf turn = { 0 };
    pen_text(pen, ROLE_PLAIN, " · ");
    if (phase_is_rendering(phase))
        pen_printf(pen, ROLE_PLAIN, "%s: ", _("render"));
    pen_text(pen, ROLE_PLAIN, whereabouts(scene));
    say(&turn, N_(" · turn {n}"), (struct blanks){ .n = scene->event->turn });
    if (scene->event->turn && text_cols(turn.bytes) < pen_room(pen))
        pen_text(pen, ROLE_FAINT, turn.bytes);
    buf_free(&turn);
}

void ring_draw_pips(struct pen *pen, enum role role, size_t count)
{
    const size_t room = (size_t)pen_room(pen);
    for (size_t pip = 0; pip < MIN(count, room); pip++)
        pen_text(pen, role | STYLE_BOLD, pip + 1 == room && count > room ? "+" : "▪");
}

static void draw_track(struct grid *grid, struct rect track)
{
    for (int row = 0; row < track.rows; row++) {
        const bool top = row == 0;
        const bool edge = top || row == track.rows - 1;
        const bool middle = row == track.rows / 2;
        struct pen pen = pen_in(grid, track, row);
        pen_text(&pen, ROLE_PLAIN, edge ? (top ? "╭" : "╰") : middle ? "▲" : "│");
        if (edge)
            pen_fill(&pen, ROLE_PLAIN, "─", pen.right - 1);
        pen.x = pen.right - 1;
        pen_text(&pen, ROLE_PLAIN, edge ? (top ? "╮" : "╯") : middle ? "▼" : "│");
    }
}

static size_t count_at(const struct bays *bays, const struct station *station)
{
    size_t count = 0;
    for (enum bay bay = station->first_bay; bay < station->end_bay; bay++)
        count += bays->each[bay].total;
    return count;
}

/* The name stands at the end where the token comes in. Returns where that is. */
static struct rect draw_station(const struct scene *scene, const struct bays *bays,
                                const struct station *station, struct platform platform,
                                struct pen pen)
{
    const char *name = ring_station_name(station);
    const bool is_lit = is_current(scene, station) && !is_draining(scene);
    const int name_cols = text_cols(name) + 2;
    const int spare = MAX(platform.cols - name_cols - 2 * platform.has_tray, 0);
    const size_t count = platform.has_tray ? 0 : count_at(bays, station);
    const struct rect door = { station->lower ? platform.x + platform.cols : platform.x - 1, pen.y,
                               1, 1 };
    pen.x = door.x;
    pen_text(&pen, ROLE_PLAIN, station->lower ? "◀" : "▶");
    pen.right = platform.x + platform.cols;
    pen.x = platform.x + platform.has_tray + (station->lower ? spare : 0);
    pen_printf(&pen, station->role | STYLE_BOLD | (is_lit ? STYLE_REVERSE : 0), " %s ", name);
    if (station->lower) {
        pen.right = platform.x + spare;
        pen.x = pen.right - (int)MIN(count, (size_t)spare);
    }
    ring_draw_pips(&pen, station->role, count);
    return door;
}

void ring_draw(const struct scene *scene, const struct bays *bays, struct grid *grid,
               struct rect track, const struct platform *platforms)
{
    size_t count;
    const struct station *stations = ring_stations(scene, &count);
    /* Before the loop starts, after it ends and while it sleeps, the token is at no station. */
    struct rect token = { track.x, track.y + track.rows / 2, 1, 1 };
    draw_track(grid, track);
    for (size_t i = 0; i < count; i++) {
        const struct pen pen = pen_in(grid, track, stations[i].lower ? track.rows - 1 : 0);
        const struct rect door = draw_station(scene, bays, &stations[i], platforms[i], pen);
        if (is_current(scene, &stations[i]))
            token = door;
    }
    const struct cell under = *grid_cell(grid, token.x, token.y);
    struct pen pen = pen_in(grid, token, 0);
    pen_text(&pen, STYLE_BOLD, "●");
    grid_add_spot(
        grid, (struct spot){ .kind = SPOT_TOKEN, .id = under.code, .area = track, .words = token });
}
