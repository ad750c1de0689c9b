/* The queues, head first, and the work that is still waiting. */
#include "view/layout/pane.h"
#include "view/panes/cards.h"
#include "view/panes/waiting_rows.h"

enum {
    BORDER_COLS = 4,
    NOTE_COLS = 10,
    WAITING_SEARCHED = 64,
    TICKS_FOLDED = 64, /* with more than this, each has its own row */
};

struct rows {
    struct listing listing;
    uint8_t followers[LISTING_ROOM]; /* for each, as in struct card */
};

/* Ticks of Node's own that stand together share a row. */
static void fold_ticks(const struct scene *scene, struct rows *folded)
{
    struct listing *out = &folded->listing;
    size_t rows = 0;
    world_list(scene->trace, GROUP_TICKS, scene->event_index, TICKS_FOLDED, out);
    for (size_t i = 0; i < out->count; i++) {
        if (rows && world_is_runtime_tick(scene->trace, out->placed[i]) &&
            world_is_runtime_tick(scene->trace, out->placed[rows - 1]))
            folded->followers[rows - 1]++;
        else
            out->placed[rows++] = out->placed[i];
    }
    out->total -= out->count - rows;
    out->count = rows;
}

static bool may_fold(const struct scene *scene, enum pane pane)
{
    if (pane != PANE_TICKS)
        return pane == PANE_WAITING && scene->trace->calls.count;
    const size_t ticks = world_count(scene->trace, GROUP_TICKS, scene->event_index);
    return ticks > 1 && ticks <= TICKS_FOLDED;
}

static void list_rows(const struct scene *scene, enum pane pane, size_t wanted, struct rows *out)
{
    memset(out->followers, 0, sizeof(out->followers));
    if (!may_fold(scene, pane))
        world_list(scene->trace, pane_types[pane]->group, scene->event_index, wanted,
                   &out->listing);
    else if (pane == PANE_WAITING)
        waiting_rows(scene->trace, scene->event_index, wanted, &out->listing);
    else
        fold_ticks(scene, out);
}

static size_t count_rows(const struct scene *scene, enum pane pane)
{
    struct rows rows;
    if (!may_fold(scene, pane))
        return world_count(scene->trace, pane_types[pane]->group, scene->event_index);
    list_rows(scene, pane, 0, &rows);
    return rows.listing.total;
}

static uint32_t placed_of(const struct scene *scene, enum pane pane, size_t item)
{
    struct rows rows;
    list_rows(scene, pane, item + 1, &rows);
    return item < rows.listing.count ? rows.listing.placed[item] : 0;
}

static int cols_for_queue(const struct scene *scene)
{
    return cards_cols(scene) + BORDER_COLS;
}

static int cols_for_waiting(const struct scene *scene)
{
    return cards_cols(scene) + NOTE_COLS;
}

/* Waiting entries do not run in the order shown, so the pane scrolls to the one that is next. */
static size_t top_of_waiting(const struct scene *scene, int rows)
{
    struct listing listing;
    waiting_rows(scene->trace, scene->event_index, WAITING_SEARCHED, &listing);
    for (size_t i = 0; i < listing.count; i++) {
        if (card_is_next(scene, listing.placed[i]))
            return i - MIN(i, (size_t)MAX(rows - 1, 0));
    }
    return 0;
}

static void add_pool(const struct scene *scene, struct buf *out)
{
    const size_t busy = history_count(&scene->trace->lanes[LANE_WAIT_POOL], scene->event_index);
    const size_t workers = scene->trace->pool_size ? scene->trace->pool_size : POOL_WORKERS;
    buf_printf(out, busy ? "%s " : "%s", busy ? _("thread pool") : _("in no queue yet"));
    for (size_t worker = 0; busy && worker < workers; worker++)
        buf_puts(out, worker < busy ? "■" : "□");
}

static void word_heading(const struct scene *scene, struct heading *heading)
{
    const enum group group = pane_types[heading->pane]->group;
    buf_printf(&heading->subtitle, " (%zu)",
               group == GROUP_TICKS ? world_count(scene->trace, group, scene->event_index)
                                    : count_rows(scene, heading->pane));
    if (group == GROUP_WAITING)
        add_pool(scene, &heading->remark);
    else
        buf_puts(&heading->remark,
                 group == GROUP_MACROTASKS ? _("one at a time") : _("run until empty"));
}

/* With no row to spare, the rail starts at the box's corner, and never at the next card. */
static void draw_origin(const struct scene *scene, enum pane pane, struct grid *grid,
                        struct rect *area)
{
    const struct rect box = pane_place(scene, pane);
    if (area->rows > (count_rows(scene, pane) > 0))
        cards_draw_origin(scene, grid, rect_take_rows(area, 1));
    else
        grid_add_region(grid, (struct hit_region){ .kind = REGION_ORIGIN,
                                                   .area = { box.x, box.y, box.cols - 1, 1 } });
}

static size_t draw(const struct scene *scene, enum pane pane, struct grid *grid, struct rect area,
                   size_t first)
{
    const bool is_browsed = scene->view->focus == pane || first > 0;
    struct rows rows;
    struct cards cards;
    cards.count = 0;
    if (pane_is_origin(scene, pane) && !is_browsed)
        draw_origin(scene, pane, grid, &area);
    list_rows(scene, pane, first + (size_t)area.rows, &rows);
    for (size_t i = first; i < rows.listing.count && area.rows > 0; i++)
        cards_add(&cards, (struct card){ rows.listing.placed[i], i, rect_take_rows(&area, 1),
                                         rows.followers[i] });
    cards_draw(scene, pane, grid, &cards);
    return rows.listing.total - cards.count;
}

#define CARDS_OF(its_group)                                                     \
    .group = (its_group), .least_rows = 1, .most_rows = 8, .items = count_rows, \
    .placed = placed_of, .scope = card_scope, .heading = word_heading, .draw = draw

#define QUEUE_OF(its_group)                                                               \
    CARDS_OF(its_group), .flags = PANE_SELECTS | PANE_MEASURED | PANE_BOXED, .weight = 8, \
                         .cols = cols_for_queue

const struct pane_type ticks_pane = {
    QUEUE_OF(GROUP_TICKS),
    .name = "ticks",
    .title = "nextTick",
    .role = ROLE_TICK,
};

const struct pane_type microtasks_pane = {
    QUEUE_OF(GROUP_MICROTASKS),
    .name = "microtasks",
    .title = N_("Microtasks"),
    .role = ROLE_MICROTASK,
};

const struct pane_type macrotasks_pane = {
    QUEUE_OF(GROUP_MACROTASKS),
    .name = "macrotasks",
    .title = N_("Macrotasks"),
};

const struct pane_type waiting_pane = {
    CARDS_OF(GROUP_WAITING),
    .name = "waiting",
    .title = N_("Waiting"),
    .flags = PANE_SELECTS | PANE_MEASURED | PANE_YIELDS,
    .weight = 4,
    .cols = cols_for_waiting,
    .top = top_of_waiting,
};
