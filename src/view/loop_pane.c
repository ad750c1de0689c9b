/*
 * The large ring. Each station has its queue in a tray under it, and the queues that drain after
 * every callback are panes in the middle.
 */
#include "base/text.h"
#include "explain/rules.h"
#include "explain/words.h"
#include "view/panes.h"
#include "view/ring.h"
#include "view/share.h"
#include "view/stage.h"

enum {
    LEAST_COLS = 52,
    TRAY_BORDER_COLS = 2,
    FRAME_STEP_ROWS = 2,
    MOST_TRAY_ROWS = 8,
    FIXED_ROWS = 6, /* two sides of the track, the floors of the trays, and the box in the middle */
    HUB_MARGIN = 4,
    COUNT_COLS = 10,
};

/* The rows that are shared out, from top to bottom. */
enum part {
    PART_UPPER,
    PART_TICKS,
    PART_MICROTASKS,
    PART_LOWER,
    PART_COUNT
};

struct drawing {
    struct rect track;
    struct rect hub;
    struct share rows[PART_COUNT];
    struct platform platforms[MOST_STATIONS];
};

static bool has_sources(const struct station *station)
{
    return station->end_bay - station->first_bay > 1;
}

/* Where there is room, every source of tasks is shown, so that they are seen to be several. */
static int entries_at(const struct survey *survey, const struct station *station, int most_in_bay)
{
    const int fewest = has_sources(station) && most_in_bay > 1;
    int entries = 0;
    for (enum bay bay = station->first_bay; bay < station->end_bay; bay++)
        entries += CLAMP(survey->bay_peaks[bay], fewest, most_in_bay);
    return entries;
}

static int tray_rows(const struct survey *survey, const struct station *station, int most_in_bay)
{
    const int steps = phase_is_rendering(station->phase) ? FRAME_STEP_ROWS : 0;
    const int entries = entries_at(survey, station, most_in_bay);
    return steps + CLAMP(entries, station->usual && !steps, MOST_TRAY_ROWS);
}

static void want_rows(const struct scene *scene, struct share rows[PART_COUNT])
{
    const struct survey *survey = &scene->stage->survey;
    const int ticks = survey->peaks[PANE_TICKS];
    const int jobs = survey->peaks[PANE_MICROTASKS];
    size_t count;
    const struct station *stations = ring_stations(scene, &count);
    rows[PART_UPPER] = rows[PART_LOWER] = rows[PART_TICKS] = (struct share){ 0 };
    for (const struct station *station = stations; station < stations + count; station++) {
        struct share *side = &rows[station->lower ? PART_LOWER : PART_UPPER];
        side->least = MAX(side->least, tray_rows(survey, station, 1));
        side->want = MAX(side->want, tray_rows(survey, station, MOST_TRAY_ROWS));
    }
    if (!scene->in_browser)
        rows[PART_TICKS] = (struct share){ .least = 1 + (ticks > 0), .want = 1 + ticks };
    rows[PART_MICROTASKS] = (struct share){ .least = 1 + (jobs > 0), .want = 1 + jobs };
}

static int rows_wanted(const struct scene *scene, int cols)
{
    (void)cols;
    struct share rows[PART_COUNT];
    int total = FIXED_ROWS;
    want_rows(scene, rows);
    for (enum part part = 0; part < PART_COUNT; part++)
        total += rows[part].want;
    return total;
}

/* With the token's place, and a piece of track. */
static struct share want_cols(const struct survey *survey, const struct station *station)
{
    const int name_cols = text_cols(ring_station_name(station)) + 4;
    const int entry_cols = survey_entry_cols(survey) + TRAY_BORDER_COLS +
                           (has_sources(station) ? BAY_NAME_COLS + 1 : 0);
    const int frame_cols = phase_is_rendering(station->phase) ? 34 : 0;
    if (!tray_rows(survey, station, 1))
        return (struct share){ .least = name_cols, .growth = 1 };
    return (struct share){ .least = MAX(name_cols + TRAY_BORDER_COLS, frame_cols),
                           .want = entries_at(survey, station, 1) ? entry_cols + 2 : 0,
                           .growth = 3 };
}

static int cols_wanted(const struct scene *scene)
{
    size_t count;
    const struct station *stations = ring_stations(scene, &count);
    int sides[2] = { 0, 0 };
    for (const struct station *station = stations; station < stations + count; station++) {
        const struct share cols = want_cols(&scene->stage->survey, station);
        sides[station->lower] += MAX(cols.least, cols.want);
    }
    return MAX(sides[0], sides[1]) + 5;
}

static void place_stations(const struct scene *scene, struct drawing *drawing)
{
    const struct survey *survey = &scene->stage->survey;
    size_t count;
    const struct station *stations = ring_stations(scene, &count);
    struct share wants[MOST_STATIONS];
    for (size_t i = 0; i < count; i++)
        wants[i] = want_cols(survey, &stations[i]);
    ring_place(scene, drawing->track, wants, 2, drawing->platforms);
    for (size_t i = 0; i < count; i++)
        drawing->platforms[i].has_tray = tray_rows(survey, &stations[i], 1) > 0;
}

static struct drawing plan(const struct scene *scene, struct rect area)
{
    struct drawing drawing;
    const struct share *rows = drawing.rows;
    want_rows(scene, drawing.rows);
    share_out(drawing.rows, PART_COUNT, area.rows - FIXED_ROWS);
    const int hub_rows = rows[PART_TICKS].got + rows[PART_MICROTASKS].got + 2;
    const int upper_rows = rows[PART_UPPER].got + 2;
    drawing.track =
        (struct rect){ area.x + 1, area.y, area.cols - 2, area.rows - rows[PART_LOWER].got - 1 };
    const int free_rows = drawing.track.rows - 1 - upper_rows - hub_rows;
    const int entry_cols = survey_entry_cols(&scene->stage->survey);
    const int hub_cols = MIN(MAX(entry_cols + 12, 40), drawing.track.cols - 2 * HUB_MARGIN);
    drawing.hub = (struct rect){ area.x + (area.cols - hub_cols) / 2,
                                 area.y + upper_rows + MAX(free_rows, 0) / 2, hub_cols, hub_rows };
    place_stations(scene, &drawing);
    return drawing;
}

static void nest(const struct scene *scene, struct rect area, struct rect places[PANE_COUNT])
{
    const struct drawing drawing = plan(scene, area);
    struct rect place = { drawing.hub.x + 1, drawing.hub.y + 1, drawing.hub.cols - 2,
                          drawing.rows[PART_TICKS].got };
    places[PANE_TICKS] = place;
    place.y += place.rows;
    place.rows = drawing.rows[PART_MICROTASKS].got;
    places[PANE_MICROTASKS] = place;
}

static void draw_title(const struct scene *scene, enum pane pane, struct pen *pen)
{
    (void)pane;
    struct pen count = *pen;
    count.x = pen->right - COUNT_COLS - text_cols(_("Macrotasks"));
    pen->right = count.x - 1;
    pen_text(pen, STYLE_BOLD, _("The loop"));
    ring_draw_whereabouts(scene, pen);
    pen_printf(&count, STYLE_BOLD, " %s (%zu) ", _("Macrotasks"),
               world_count(scene->trace, GROUP_MACROTASKS, scene->moment));
}

static void draw_hub(const struct scene *scene, struct grid *grid, struct rect hub)
{
    draw_box(grid, hub, _("emptied after each callback"));
    for (enum pane pane = PANE_TICKS; pane <= PANE_MICROTASKS; pane++) {
        const struct rect place = scene->stage->places[pane];
        struct pen pen = pen_in(grid, (struct rect){ hub.x, place.y, hub.cols, place.rows }, 0);
        pen_text(&pen, ROLE_PLAIN, "├");
        pen_fill(&pen, ROLE_FAINT, "─", pen.right - 1);
        pen_text(&pen, ROLE_PLAIN, "┤");
    }
}

/* Returns its inside. */
static struct rect draw_tray(struct grid *grid, struct rect tray, enum role role)
{
    for (int row = 0; row < tray.rows; row++) {
        const bool is_floor = row == tray.rows - 1;
        struct pen pen = pen_in(grid, tray, row);
        pen_text(&pen, row ? role : ROLE_PLAIN, is_floor ? "╰" : row ? "│" : "┬");
        if (is_floor)
            pen_fill(&pen, role, "─", pen.right - 1);
        pen.x = pen.right - 1;
        pen_text(&pen, row ? role : ROLE_PLAIN, is_floor ? "╯" : row ? "│" : "┬");
    }
    return (struct rect){ tray.x + 1, tray.y + 1, tray.cols - 2, tray.rows - 2 };
}

static void draw_frame_steps(const struct scene *scene, struct grid *grid, struct rect area)
{
    struct pen pen = { 0 };
    for (enum phase step = PHASE_RESIZE; step <= PHASE_PAINT; step++) {
        if (step == PHASE_RESIZE || step == PHASE_FRAMES) {
            pen = pen_in(grid, area, step == PHASE_FRAMES);
            pen.x++;
        }
        pen_text(&pen, step == scene->event->phase ? ROLE_RENDER | STYLE_REVERSE : ROLE_FAINT,
                 phase_title(step));
        pen_text(&pen, ROLE_FAINT, step == PHASE_PAINT ? "" : "›");
    }
}

static void fill_tray(const struct scene *scene, const struct station *station,
                      const struct bays *bays, struct grid *grid, struct rect inside,
                      struct entry_rows *rows)
{
    struct share shares[BAY_COUNT] = { 0 };
    if (phase_is_rendering(station->phase)) {
        inside.rows = MAX(inside.rows - FRAME_STEP_ROWS, 0);
        draw_frame_steps(scene, grid,
                         (struct rect){ inside.x, inside.y + inside.rows, inside.cols, 2 });
    }
    for (enum bay bay = station->first_bay; bay < station->end_bay; bay++) {
        const int peak = scene->stage->survey.bay_peaks[bay];
        const bool in_use = peak || bays->each[bay].total;
        shares[bay] = (struct share){ .least = in_use, .want = MAX(peak, 1), .growth = in_use };
    }
    share_out(shares, BAY_COUNT, inside.rows);
    for (enum bay bay = station->first_bay; bay < station->end_bay; bay++) {
        struct rect part = { inside.x, inside.y, inside.cols, shares[bay].got };
        inside.y += part.rows;
        if (part.rows && has_sources(station))
            bay_draw_name(scene, bay, grid, &part);
        bay_fill(bays, bay, grid, part, rows);
    }
}

static void mark_if_origin(const struct scene *scene, const struct station *station,
                           struct pen floor)
{
    const enum bay origin = bay_of(scene->trace, scene_origin(scene));
    if (origin < station->first_bay || origin >= station->end_bay || has_sources(station))
        return;
    const int left = ++floor.x;
    floor.right--;
    draw_origin_remark(scene, &floor);
    pen_text(&floor, ROLE_PLAIN, floor.x > left ? " " : "");
}

static size_t draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first)
{
    (void)first;
    const struct drawing drawing = plan(scene, area);
    size_t count;
    const struct station *stations = ring_stations(scene, &count);
    struct bays bays;
    struct entry_rows rows;
    rows.count = 0;
    bays_at(scene->trace, scene->moment, &bays);
    draw_hub(scene, grid, drawing.hub);
    ring_draw(scene, &bays, grid, drawing.track, drawing.platforms);
    for (size_t i = 0; i < count; i++) {
        const bool lower = stations[i].lower;
        const struct rect tray = { drawing.platforms[i].x,
                                   drawing.track.y + (lower ? drawing.track.rows - 1 : 0),
                                   drawing.platforms[i].cols,
                                   drawing.rows[lower ? PART_LOWER : PART_UPPER].got + 2 };
        if (!drawing.platforms[i].has_tray)
            continue;
        fill_tray(scene, &stations[i], &bays, grid, draw_tray(grid, tray, stations[i].role), &rows);
        mark_if_origin(scene, &stations[i], pen_in(grid, tray, tray.rows - 1));
    }
    entries_draw(scene, pane, grid, &rows);
    return 0;
}

const struct pane_type loop_pane = {
    .flags = PANE_SELECTS,
    .least_rows = 12,
    .least_cols = LEAST_COLS,
    .weight = 3,
    .growth = 1,
    .rows = rows_wanted,
    .cols = cols_wanted,
    .nest = nest,
    .items = bays_count_items,
    .placed = bays_placed,
    .title = draw_title,
    .draw = draw,
};
