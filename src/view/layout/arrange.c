/*
 * Shares the screen out among the panes. Their order is the same for every program:
 *
 *     source    | call stack
 *     variables | queues
 *     console   | waiting
 *     timeline, if it fits
 *
 * On a narrow screen the two columns become one. On a wide one, a run with workers has the right
 * column twice: that is a thread's machine.
 */
#include "view/layout/pane.h"

enum {
    CODE_COLS = 41,         /* the code keeps this much, if it can use it */
    RUNTIME_COLS = 39,      /* with the rail */
    ROOMY_COLS = 76,        /* a column grows to this unasked */
    BOTTOM_PANE_COLS = 100, /* a narrower screen has a timeline only on its key */
    TALL_ROWS = 30,
    TWO_MACHINES_COLS = 120,
    ROWS_PER_THREAD = 6,   /* the list of threads may have one row in so many */
    SOURCE_KEPT_ROWS = 16, /* beyond these, the source makes room for an extra pane */
};

#define BIT(name) (1U << PANE_##name)
#define AS_COLUMN(name, type, column) column,

static const unsigned queues = BIT(TICKS) | BIT(MICROTASKS) | BIT(MACROTASKS) | BIT(RING);

unsigned panes_in(enum pane_column column)
{
    static const enum pane_column columns[PANE_COUNT] = { PANES(AS_COLUMN) };
    unsigned panes = 0;
    for (enum pane pane = 0; pane < PANE_COUNT; pane++)
        panes |= columns[pane] == column ? pane_bit(pane) : 0;
    return panes;
}

struct shown_panes {
    unsigned always; /* shown even if the run gives them nothing to say */
    unsigned if_used;
};

/* Each pane has a share for itself, and one for the gap above it. */
struct column {
    unsigned panes;
    struct rect area;
    struct share shares[2 * PANE_COUNT];
};

static struct share *share_of(struct column *column, enum pane pane)
{
    return &column->shares[2 * pane + 1];
}

static struct share *gap_above(struct column *column, enum pane pane)
{
    return &column->shares[2 * pane];
}

/* Without the ring, macrotasks are one plain queue, which cannot show frames or idle callbacks. */
static bool has_room_for_ring(const struct scene *scene)
{
    const struct layout_params *params = &scene->layout->params;
    const bool is_crowded = params->body.cols < STANDARD_COLS ||
                            (params->asked & panes_in(COLUMN_RUNTIME)) ||
                            scene->layout->extents.requests || params->workers;
    return params->body.rows >= TALL_ROWS - (params->workers ? ROWS_PER_THREAD : 0) ||
           (params->arrangement != ARRANGE_HALF &&
            (!is_crowded || scene->layout->extents.needs_ring));
}

/* A lesson shows what its header names. But no queue that a callback stands in is ever hidden. */
static struct shown_panes choose_for_run(const struct scene *scene)
{
    const struct layout_params *params = &scene->layout->params;
    const unsigned named =
        panes_named(lesson_field(&scene->playback->program->lesson, LESSON_PANES), NULL);
    const bool is_half = params->arrangement == ARRANGE_HALF;
    const bool wants_ring = !named || (named & BIT(RING)) || scene->layout->extents.needs_ring;
    const bool has_ring = wants_ring && has_room_for_ring(scene);
    const unsigned details = BIT(VARIABLES) | BIT(ENGINE) | BIT(TIMELINE);
    struct shown_panes shown = {
        .always = BIT(SOURCE) | BIT(STACK) | (named ? named & ~details : BIT(MICROTASKS)),
        .if_used = BIT(PAGE) | BIT(CONSOLE) | queues | (named ? named : details | BIT(WAITING)),
    };
    if (wants_ring)
        shown.always |= BIT(RING) | BIT(MACROTASKS);
    unsigned left_out =
        (has_ring ? BIT(MACROTASKS) : BIT(RING)) | (scene->in_browser ? BIT(TICKS) : 0);
    if (is_half) {
        left_out |= details | BIT(PAGE) | BIT(CONSOLE) | BIT(PROMISES);
        shown.always |= BIT(HISTORY);
    }
    return (struct shown_panes){ (shown.always & ~left_out) | params->asked,
                                 shown.if_used & ~left_out };
}

static struct shown_panes choose_panes(const struct scene *scene)
{
    switch (scene->layout->params.arrangement) {
    case ARRANGE_QUIZ:
        return (struct shown_panes){ BIT(SOURCE) | BIT(OPTIONS) | BIT(KNOWN), BIT(INPUTS) };
    case ARRANGE_CALLS:
        return (struct shown_panes){ BIT(SOURCE) | BIT(VARIABLES) | BIT(CALLS), 0 };
    default:
        return choose_for_run(scene);
    }
}

/* With its title, and a box's bottom. It is empty for a pane that is left out. */
static struct share rows_for(const struct scene *scene, struct shown_panes shown, enum pane pane,
                             int cols)
{
    const struct pane_type *type = pane_types[pane];
    if (!((shown.always | shown.if_used) & pane_bit(pane)))
        return (struct share){ 0 };
    struct share rows = pane_rows(scene, pane, cols);
    if (!rows.want && !(shown.always & pane_bit(pane)))
        return (struct share){ 0 };
    const int frame = type->flags & PANE_BOXED ? 2 : 1;
    rows.least = MAX(rows.least, 1) + frame;
    rows.want = MAX(rows.want + frame, rows.least);
    rows.most += frame;
    return rows;
}

static int cols_for(const struct scene *scene, unsigned panes)
{
    int cols = 0;
    for (enum pane pane = 0; pane < PANE_COUNT; pane++) {
        const struct pane_type *type = pane_types[pane];
        const int wanted = (panes & pane_bit(pane)) && type->cols ? type->cols(scene) : 0;
        cols = MAX(cols, wanted);
    }
    return cols;
}

/* The right column is served first, as long lines of code can wrap and cards cannot. */
static void divide_width(const struct scene *scene, unsigned panes, struct column columns[2])
{
    const struct rect body = scene->layout->params.body;
    const int code = cols_for(scene, columns[0].panes & panes);
    const int cards = cols_for(scene, columns[1].panes & panes) + 1 + RAIL_COLS;
    const int margin = body.cols > BOTTOM_PANE_COLS;
    struct share widths[] = {
        { .least = MIN(code, CODE_COLS), .want = code, .most = MAX(code, ROOMY_COLS), .weight = 2 },
        { .least = RUNTIME_COLS, .want = cards, .most = MAX(cards, ROOMY_COLS), .weight = 3 },
    };
    const int machines = 1 + scene->layout->params.has_two_machines;
    widths[1].least *= machines;
    widths[1].want *= machines;
    widths[1].most *= machines;
    share_out(widths, COUNT_OF(widths), body.cols - 2 * margin);
    widths[1].got /= machines;
    scene->layout->worker_shift = (machines - 1) * widths[1].got;
    columns[0].area = (struct rect){ body.x, body.y, widths[0].got, body.rows };
    columns[1].area =
        (struct rect){ body.x + widths[0].got + margin, body.y, widths[1].got, body.rows };
}

static bool is_extra(const struct scene *scene, enum pane pane)
{
    return (pane_types[pane]->flags & PANE_EXTRA) &&
           !(scene->layout->params.asked & pane_bit(pane)) &&
           scene->layout->params.arrangement != ARRANGE_CALLS;
}

/* Every pane but the source is indented by a column. The runtime's also leave room for the rail. */
static struct rect indented(enum pane pane, struct rect place)
{
    const int indent = pane != PANE_SOURCE;
    const int rail = panes_in(COLUMN_RUNTIME) & pane_bit(pane) ? RAIL_COLS : 0;
    return (struct rect){ place.x + indent, place.y, place.cols - indent - rail, place.rows };
}

/* An extra pane is shown only if the others still get nearly all the rows that they want. */
static void gather(const struct scene *scene, struct shown_panes shown, struct column *column)
{
    int spare = column->area.rows;
    for (enum pane pane = 0; pane < PANE_COUNT; pane++) {
        struct share *rows = share_of(column, pane);
        if (column->panes & pane_bit(pane))
            *rows = rows_for(scene, shown, pane, indented(pane, column->area).cols);
        const int kept = pane_types[pane]->flags & PANE_YIELDS ? rows->least : rows->want;
        if (!is_extra(scene, pane))
            spare -= pane == PANE_SOURCE ? MIN(kept, SOURCE_KEPT_ROWS) : kept;
    }
    for (enum pane pane = PANE_COUNT; pane-- > 0;) {
        struct share *rows = share_of(column, pane);
        if (is_extra(scene, pane) && rows->least > spare)
            *rows = (struct share){ 0 };
        else if (is_extra(scene, pane))
            spare -= rows->least;
    }
}

static struct share total_of(const struct column *column)
{
    return share_sum(column->shares, COUNT_OF(column->shares));
}

/* Short of rows, a box shares its bottom with the title of the next. The stack does so last. */
static void join_boxes(struct layout *layout, struct column *column)
{
    const struct share total = total_of(column);
    enum pane above = PANE_COUNT;
    for (enum pane pane = 0; pane < PANE_COUNT; pane++) {
        if (!share_of(column, pane)->want)
            continue;
        const bool is_boxed = pane_types[pane]->flags & PANE_BOXED;
        const int needed = above == PANE_STACK ? total.least : total.want;
        const bool joins = is_boxed && above != PANE_COUNT && (layout->closed & pane_bit(above)) &&
                           needed > column->area.rows;
        if (joins) {
            struct share *rows = share_of(column, above);
            *rows =
                (struct share){ rows->least - 1, rows->want - 1, rows->most - 1, rows->weight, 0 };
            layout->closed &= ~pane_bit(above);
        } else if (above != PANE_COUNT) {
            gap_above(column, pane)->most = 1;
        }
        layout->closed |= is_boxed ? pane_bit(pane) : 0;
        above = pane;
    }
}

static void drop_what_lacks_room(struct column *column)
{
    static const enum pane least_needed[] = { PANE_WAITING, PANE_PAGE, PANE_CONSOLE };
    for (size_t i = 0; i < COUNT_OF(least_needed) && total_of(column).least > column->area.rows;
         i++)
        *share_of(column, least_needed[i]) = (struct share){ 0 };
}

static void place_column(struct layout *layout, struct column *column)
{
    struct rect rest = column->area;
    drop_what_lacks_room(column);
    share_out(column->shares, COUNT_OF(column->shares), rest.rows);
    for (enum pane pane = 0; pane < PANE_COUNT; pane++) {
        const struct share *rows = share_of(column, pane);
        rect_take_rows(&rest, gap_above(column, pane)->got);
        if (rows->got)
            layout->places[pane] = indented(pane, rect_take_rows(&rest, rows->got));
    }
}

/* Requests and threads are best seen in their lanes, so the columns give up rows for those. */
static bool keeps_rows_for_lanes(const struct layout *layout)
{
    const struct layout_params *params = &layout->params;
    const bool has_bands = params->workers && params->arrangement == ARRANGE_RUN &&
                           params->body.rows >= TALL_ROWS - ROWS_PER_THREAD;
    return (layout->extents.requests || has_bands) && params->body.cols >= STANDARD_COLS;
}

/* From the top: a margin, the columns, a gap, and the bottom pane. Spare rows centre them. */
static void divide_height(const struct scene *scene, struct shown_panes shown,
                          struct column columns[2])
{
    const struct rect body = scene->layout->params.body;
    const enum pane bottom = shown.always & BIT(CALLS) ? PANE_CALLS : PANE_TIMELINE;
    const struct share left = total_of(&columns[0]);
    const struct share right = total_of(&columns[1]);
    const int cols =
        columns[1].area.x + columns[1].area.cols + scene->layout->worker_shift - columns[0].area.x;
    struct share heights[] = {
        { .most = 1 },
        { MAX(left.least, right.least), MAX(left.want, right.want), MAX(left.most, right.most), 8,
          0 },
        { 0 },
        rows_for(scene, shown, bottom, cols),
    };
    const bool has_room =
        keeps_rows_for_lanes(scene->layout)
            ? heights[1].least + heights[3].least <= body.rows
            : body.cols >= BOTTOM_PANE_COLS && heights[1].want + heights[3].least < body.rows;
    if (bottom == PANE_TIMELINE && !has_room)
        heights[3] = (struct share){ 0 };
    heights[2].want = heights[3].want > 0;
    struct rect rest = { columns[0].area.x, body.y, cols, body.rows };
    const int spare = share_out(heights, COUNT_OF(heights), body.rows);
    rect_take_rows(&rest, heights[0].got + spare / 3);
    columns[0].area.y = columns[1].area.y = rest.y;
    columns[0].area.rows = columns[1].area.rows = heights[1].got;
    rect_take_rows(&rest, heights[1].got + heights[2].got);
    scene->layout->places[bottom] = rect_inset(rect_take_rows(&rest, heights[3].got), 1);
}

static void place_panes(const struct scene *scene)
{
    struct layout *layout = scene->layout;
    const struct layout_params *params = &layout->params;
    memset(layout->places, 0, sizeof(layout->places));
    layout->closed = 0;
    layout->worker_shift = 0;
    if (params->alone != PANE_COUNT) {
        layout->places[params->alone] = rect_inset(params->body, 1);
        layout->closed =
            pane_types[params->alone]->flags & PANE_BOXED ? pane_bit(params->alone) : 0;
        return;
    }
    const struct shown_panes shown = choose_panes(scene);
    /* With the calls there is no runtime column, so the variables take its place. */
    const unsigned right = shown.always & BIT(CALLS)
                               ? BIT(VARIABLES)
                               : panes_in(COLUMN_RUNTIME) | panes_in(COLUMN_SIDE);
    struct column columns[2] = { { .panes = panes_in(COLUMN_CODE) & ~right, .area = params->body },
                                 { .panes = right, .area = params->body } };
    if (params->body.cols >= STANDARD_COLS) {
        divide_width(scene, shown.always | shown.if_used, columns);
    } else {
        columns[0].panes |= right;
        columns[1].panes = 0;
    }
    const int kept_rows = keeps_rows_for_lanes(layout)
                              ? rows_for(scene, shown, PANE_TIMELINE, params->body.cols).least
                              : 0;
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        columns[i].area.rows -= kept_rows;
        gather(scene, shown, &columns[i]);
        join_boxes(layout, &columns[i]);
    }
    divide_height(scene, shown, columns);
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        place_column(layout, &columns[i]);
}

static bool params_equal(const struct layout_params *a, const struct layout_params *b)
{
    return rect_equal(a->body, b->body) && a->arrangement == b->arrangement &&
           a->alone == b->alone && a->asked == b->asked && a->hides_comments == b->hides_comments &&
           a->workers == b->workers;
}

/* Wrapping a long file and scrolling through a long run are slow, so both results are kept. */
static void follow_source_size(struct layout *layout)
{
    const struct rect place = layout->places[PANE_SOURCE];
    if (!place.rows && layout->source_size.rows)
        return;
    if (place.cols != layout->source_size.cols)
        layout_free(layout);
    else if (place.rows != layout->source_size.rows)
        vec_free(&layout->windows);
    layout->source_size = place;
}

/* A worker that starts after the steps that were measured gets its room only then. */
static void make_room_for_threads(const struct scene *scene, struct layout_params *params)
{
    if (params->arrangement != ARRANGE_QUIZ)
        params->workers = MAX(scene->layout->extents.workers,
                              (int)run_seen(scene->run, EVENT_SPAWN, scene->run_step));
    if (!params->workers || params->alone == PANE_TIMELINE)
        return;
    params->has_two_machines = params->arrangement == ARRANGE_RUN && params->alone == PANE_COUNT &&
                               params->body.cols >= TWO_MACHINES_COLS;
    const int wanted = !params->has_two_machines ? params->workers + 1
                       : params->workers > 1     ? params->workers
                                                 : 0;
    params->thread_rows =
        rect_take_rows(&params->body, MIN(wanted, MAX(params->body.rows / ROWS_PER_THREAD, 2)));
    /* The machines' headings take a row, and stand clear of what is above if they can. */
    if (params->has_two_machines)
        rect_take_rows(&params->body, params->body.rows >= TALL_ROWS ? 2 : 1);
}

void arrange_panes(const struct scene *scene, enum arrangement arrangement, struct rect body)
{
    const struct view *view = scene->view;
    struct layout *layout = scene->layout;
    struct layout_params params = {
        .body = body,
        .arrangement = arrangement,
        .alone = view->timeline ? PANE_TIMELINE
                 : view->zoomed ? view->focus
                                : PANE_COUNT,
        .asked = view->asked,
        .hides_comments = view->hides_comments,
    };
    make_room_for_threads(scene, &params);
    if (params_equal(&params, &layout->params))
        return;
    if (params.hides_comments != layout->params.hides_comments)
        layout_free(layout);
    layout->params = params;
    const struct scene main = scene_of_thread(scene, 0);
    place_panes(&main);
    follow_source_size(layout);
}

void layout_free(struct layout *layout)
{
    vec_each (struct code_rows, rows, &layout->files)
        vec_free(rows);
    vec_free(&layout->files);
    vec_free(&layout->windows);
}

void layout_reset(struct layout *layout, struct extents extents)
{
    layout_free(layout);
    *layout = (struct layout){ .extents = extents };
}
