/* The queues, head first, and the work that is still waiting. */
#include "explain/words.h"
#include "view/panes.h"
#include "view/share.h"
#include "view/stage.h"
#include "view/waiting_rows.h"

enum {
    WAIT_NOTE_COLS = 14,
    CHAIN_COLS = 4,
};

static size_t count_entries(const struct scene *scene, enum pane pane)
{
    return world_count(scene->trace, pane_type_of(pane)->group, scene->moment);
}

static void list_rows(const struct scene *scene, enum pane pane, size_t wanted, struct listing *out)
{
    if (pane == PANE_WAITING)
        waiting_rows(scene->trace, scene->moment, wanted, out);
    else
        world_list(scene->trace, pane_type_of(pane)->group, scene->moment, wanted, out);
}

static size_t count_rows(const struct scene *scene, enum pane pane)
{
    struct listing listing;
    if (pane != PANE_WAITING || !scene->trace->calls.count)
        return count_entries(scene, pane);
    list_rows(scene, pane, 0, &listing);
    return listing.total;
}

static uint32_t placed_of(const struct scene *scene, enum pane pane, size_t item)
{
    struct listing listing;
    list_rows(scene, pane, item + 1, &listing);
    return item < listing.count ? listing.placed[item] : 0;
}

/* A chain's row stands for the innermost of its calls that is suspended. */
static uint32_t scope_of(const struct scene *scene, enum pane pane, size_t item)
{
    const struct trace *trace = scene->trace;
    const uint32_t placed = pane_type_of(pane)->placed(scene, pane, item);
    if (!placed)
        return 0;
    const struct chain chain = waiting_chain(trace, placed, scene->moment);
    const struct event *shown = NULL;
    for (size_t i = chain.count; i > 0 && !shown; i--)
        shown = state_waiting_at(trace, chain.holders[i - 1], scene->moment);
    return trace_label(trace, (shown ? shown : &trace->events.items[placed])->label)->scope;
}

static int cols_for_queue(const struct scene *scene)
{
    return survey_entry_cols(&scene->stage->survey);
}

static int cols_for_waiting(const struct scene *scene)
{
    return cols_for_queue(scene) + WAIT_NOTE_COLS / 2;
}

static int cols_for_chains(const struct scene *scene)
{
    return cols_for_waiting(scene) + (scene->stage->survey.calls > 1 ? CHAIN_COLS : 0);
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

/* The queue that the current callback came from has its title lit, like the callback's code. */
static void draw_title(const struct scene *scene, enum pane pane, struct pen *pen)
{
    static const char *const titles[GROUP_COUNT] = { "nextTick", N_("Microtasks"), N_("Macrotasks"),
                                                     N_("Waiting") };
    static const enum role roles[GROUP_COUNT] = { ROLE_TICK, ROLE_MICROTASK };
    const enum group group = pane_type_of(pane)->group;
    const struct event *origin = scene_origin(scene);
    const bool is_origin = origin && group_of(origin->lane) == group;
    const cell_style colour = style_for_label(scene->trace, scene->label);
    pen_printf(pen, (is_origin ? colour | STYLE_REVERSE : roles[group]) | STYLE_BOLD, "%s (%zu)",
               _(titles[group]), count_entries(scene, pane));
    if (group == GROUP_WAITING && count_rows(scene, pane) < count_entries(scene, pane))
        pen_text(pen, ROLE_PLAIN, _(" · as chains"));
    if (group == GROUP_WAITING)
        draw_pool(scene, pen);
    if (is_origin)
        draw_origin_remark(scene, pen);
}

static size_t draw_queue(const struct scene *scene, enum pane pane, struct grid *grid,
                         struct rect area, size_t first)
{
    struct listing listing;
    struct entry_rows rows;
    rows.count = 0;
    list_rows(scene, pane, first + (size_t)area.rows, &listing);
    for (size_t i = first; i < listing.count; i++)
        entry_rows_add(&rows, listing.placed[i], i,
                       (struct rect){ area.x, area.y + (int)(i - first), area.cols, 1 });
    entries_draw(scene, pane, grid, &rows);
    return listing.total - rows.count;
}

static int rows_for_bays(const struct scene *scene, int cols)
{
    (void)cols;
    int rows = 0;
    for (enum bay bay = 0; bay < BAY_COUNT; bay++)
        rows += scene->stage->survey.bay_peaks[bay];
    return rows;
}

/* Each bay that the program uses keeps rows of its own. False when they cannot all have one. */
static bool share_among_bays(const struct scene *scene, const struct bays *bays, int rows,
                             struct share shares[BAY_COUNT])
{
    int used = 0;
    for (enum bay bay = 0; bay < BAY_COUNT; bay++) {
        const int peak = scene->stage->survey.bay_peaks[bay];
        shares[bay] = (struct share){ .least = peak > 0, .want = peak };
        used += peak > 0;
        if (!peak && bays->each[bay].total)
            return false;
    }
    share_out(shares, BAY_COUNT, rows);
    return used <= rows;
}

/* The bays follow one another with no gaps, as when the user scrolls through them. */
static void close_up(const struct bays *bays, size_t first, int rows,
                     struct share shares[BAY_COUNT])
{
    for (enum bay bay = 0; bay < BAY_COUNT; bay++) {
        const struct bay_contents *contents = &bays->each[bay];
        const size_t end = contents->first_item + contents->count;
        shares[bay].got = MIN((int)(end - CLAMP(first, contents->first_item, end)), rows);
        rows -= shares[bay].got;
    }
}

static size_t draw_bays(const struct scene *scene, enum pane pane, struct grid *grid,
                        struct rect area, size_t first)
{
    struct bays bays;
    struct share shares[BAY_COUNT];
    struct entry_rows rows;
    rows.count = 0;
    bays_at(scene->trace, scene->moment, &bays);
    const bool browsed = scene->view->focus == pane || first > 0;
    if (browsed || !share_among_bays(scene, &bays, area.rows, shares))
        close_up(&bays, first, area.rows, shares);
    for (enum bay bay = 0; bay < BAY_COUNT; bay++) {
        const struct bay_contents *contents = &bays.each[bay];
        const size_t skipped = MAX(first, contents->first_item) - contents->first_item;
        struct rect part = { area.x, area.y, area.cols, shares[bay].got };
        area.y += part.rows;
        if (part.rows)
            bay_draw_name(scene, bay, grid, &part);
        for (size_t i = skipped; i < MIN(contents->count, skipped + (size_t)part.rows); i++)
            entry_rows_add(&rows, contents->placed[i], contents->first_item + i,
                           (struct rect){ part.x, part.y + (int)(i - skipped), part.cols, 1 });
    }
    entries_draw(scene, pane, grid, &rows);
    return count_entries(scene, pane) - rows.count;
}

#define QUEUE_PANE(its_group)                                                         \
    .group = (its_group), .least_cols = 24, .items = count_rows, .placed = placed_of, \
    .scope = scope_of, .title = draw_title, .draw = draw_queue

const struct pane_type ticks_pane = {
    QUEUE_PANE(GROUP_TICKS),
    .flags = PANE_SELECTS | PANE_SURVEYED | PANE_NODE_ONLY,
    .cols = cols_for_queue,
};

const struct pane_type microtasks_pane = {
    QUEUE_PANE(GROUP_MICROTASKS), .flags = PANE_SELECTS | PANE_SURVEYED, .weight = 2, .growth = 1,
    .cols = cols_for_queue,
};

const struct pane_type waiting_pane = {
    QUEUE_PANE(GROUP_WAITING),
    .flags = PANE_SELECTS | PANE_SURVEYED | PANE_YIELDS,
    .weight = 2,
    .growth = 1,
    .cols = cols_for_chains,
};

const struct pane_type macrotasks_pane = {
    .flags = PANE_SELECTS | PANE_YIELDS,
    .group = GROUP_MACROTASKS,
    .least_cols = 30,
    .weight = 3,
    .rows = rows_for_bays,
    .cols = cols_for_waiting,
    .items = bays_count_items,
    .placed = bays_placed,
    .scope = scope_of,
    .title = draw_title,
    .draw = draw_bays,
};
