#include "view/bays.h"

#include "explain/words.h"

static const struct {
    const char *name;
    enum role role;
} kinds[BAY_COUNT] = {
    [BAY_TIMERS] = { "timers", ROLE_TIMER },
    [BAY_PENDING] = { "pending", ROLE_IO },
    [BAY_POLL] = { "poll", ROLE_IO },
    [BAY_CHECK] = { "check", ROLE_IMMEDIATE },
    [BAY_CLOSE] = { "close", ROLE_IO },
    [BAY_INPUT] = { N_("input"), ROLE_EVENT },
    [BAY_TIMER_TASKS] = { N_("timers"), ROLE_TIMER },
    [BAY_NETWORK] = { N_("network"), ROLE_IO },
    [BAY_OTHER_TASKS] = { N_("other"), ROLE_IMMEDIATE },
    [BAY_RENDER] = { N_("render"), ROLE_RENDER },
    [BAY_IDLE] = { N_("idle"), ROLE_IDLE },
};

static const char *bay_name(enum bay bay)
{
    /* Node's phases go by their English names in every language. */
    return bay <= BAY_CLOSE ? kinds[bay].name : _(kinds[bay].name);
}

enum bay bay_of(const struct trace *trace, const struct event *placed)
{
    static const enum bay by_lane[LANE_COUNT] = {
        [LANE_TIMERS] = BAY_TIMERS,      [LANE_PENDING] = BAY_PENDING,
        [LANE_POLL] = BAY_POLL,          [LANE_CHECK] = BAY_CHECK,
        [LANE_CLOSE] = BAY_CLOSE,        [LANE_INPUT] = BAY_INPUT,
        [LANE_RENDER] = BAY_RENDER,      [LANE_USER_BLOCKING] = BAY_OTHER_TASKS,
        [LANE_RESUME] = BAY_OTHER_TASKS, [LANE_BACKGROUND] = BAY_OTHER_TASKS,
        [LANE_IDLE] = BAY_IDLE,
    };
    if (!placed || group_of(placed->lane) != GROUP_MACROTASKS)
        return BAY_COUNT;
    if (placed->lane != LANE_TASK)
        return by_lane[placed->lane];
    const enum work work = trace_label(trace, placed->label)->work;
    return work == WORK_TIMER ? BAY_TIMER_TASKS : work == WORK_IO ? BAY_NETWORK : BAY_OTHER_TASKS;
}

/* The trace knows a lane's length, but not the sources of the tasks at the back of a long one. */
static void sort_lane(const struct trace *trace, enum lane lane, uint32_t moment, struct bays *bays)
{
    struct listing listing;
    world_list_lane(trace, lane, moment, BAY_ROOM, &listing);
    for (size_t i = 0; i < listing.count; i++) {
        struct bay_contents *bay =
            &bays->each[bay_of(trace, &trace->events.items[listing.placed[i]])];
        if (bay->count < BAY_ROOM)
            bay->placed[bay->count++] = listing.placed[i];
        bay->total += 1 + (i == 0 && lane != LANE_TASK ? listing.total - listing.count : 0);
    }
}

void bays_at(const struct trace *trace, uint32_t moment, struct bays *bays)
{
    for (enum bay bay = 0; bay < BAY_COUNT; bay++)
        bays->each[bay].total = bays->each[bay].count = 0;
    for (enum lane lane = LANE_TIMERS; lane_is_queue(lane); lane++)
        sort_lane(trace, lane, moment, bays);
    bays->listed = 0;
    for (enum bay bay = 0; bay < BAY_COUNT; bay++) {
        bays->each[bay].first_item = bays->listed;
        bays->listed += bays->each[bay].count;
    }
}

void bay_draw_name(const struct scene *scene, enum bay bay, struct grid *grid, struct rect *area)
{
    const bool is_origin = bay_of(scene->trace, scene_origin(scene)) == bay;
    struct pen pen = pen_in(grid, (struct rect){ area->x + 1, area->y, BAY_NAME_COLS - 1, 1 }, 0);
    pen_text(&pen, kinds[bay].role | (is_origin ? STYLE_REVERSE : 0), bay_name(bay));
    for (int row = 0; row < area->rows; row++) {
        pen = pen_in(grid, *area, row);
        pen.x += BAY_NAME_COLS;
        pen_text(&pen, kinds[bay].role, "▏");
    }
    area->x += BAY_NAME_COLS + 1;
    area->cols -= BAY_NAME_COLS + 1;
}

void bay_fill(const struct bays *bays, enum bay bay, struct grid *grid, struct rect area,
              struct entry_rows *rows)
{
    const struct bay_contents *contents = &bays->each[bay];
    const size_t shown = MIN(contents->count, (size_t)MAX(area.rows, 0));
    for (size_t i = 0; i < shown; i++) {
        struct pen pen = pen_in(grid, area, (int)i);
        if (i + 1 == shown && shown < contents->total) {
            char hidden[24];
            snprintf(hidden, sizeof(hidden), contents->total == BAY_ROOM ? "↓…" : "↓%zu",
                     contents->total - shown);
            pen_right(&pen, STYLE_BOLD, hidden);
            pen.right++;
        }
        entry_rows_add(rows, contents->placed[i], contents->first_item + i,
                       (struct rect){ pen.x, pen.y, pen_room(&pen), 1 });
    }
}

size_t bays_count_items(const struct scene *scene, enum pane pane)
{
    (void)pane;
    struct bays bays;
    bays_at(scene->trace, scene->moment, &bays);
    return bays.listed;
}

uint32_t bays_placed(const struct scene *scene, enum pane pane, size_t item)
{
    (void)pane;
    struct bays bays;
    bays_at(scene->trace, scene->moment, &bays);
    for (const struct bay_contents *bay = bays.each; bay < bays.each + BAY_COUNT; bay++) {
        if (item < bay->first_item + bay->count)
            return bay->placed[item - bay->first_item];
    }
    return 0;
}
