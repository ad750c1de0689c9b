#include "view/layout.h"

#include "view/panes.h"
#include "view/share.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

enum {
    MOST_BANDS = 3,
    MOST_COLUMNS = 3,
    MOST_STACKED = 11,
    /* These are of the body, in a terminal of 120x32 and of 120x40, under any caption. */
    LARGE_COLS = 120,
    LARGE_ROWS = 24,
    TALL_ROWS = 32,
    MISSED_COUNTED = 8, /* of the rows or columns that one pane lacks */
    FOLD_COST = 3,
};

/*
 * A plan is bands from top to bottom, each of columns from left to right, each of panes from top to
 * bottom. Between the panes, BESIDE starts a column and BELOW a band.
 */
enum {
    BESIDE = PANE_COUNT,
    BELOW,
    END
};

#define STACK_AND_VARIABLES PANE_STACK, PANE_VARIABLES
#define SOURCE_AND_OUTPUT PANE_SOURCE, PANE_PAGE, PANE_CONSOLE
#define SOURCE_BY_OUTPUT PANE_SOURCE, BESIDE, PANE_PAGE, PANE_VARIABLES, PANE_CONSOLE
#define JOBS PANE_TICKS, PANE_MICROTASKS
#define STACK_AND_JOBS PANE_STACK, JOBS
#define RING_AND_TASKS PANE_RING, PANE_MACROTASKS, PANE_WAITING, PANE_PROMISES
#define QUESTION PANE_INPUTS, PANE_OPTIONS

static const struct plan {
    enum arrangement arrangement;
    bool large;
    uint8_t order[24];
} plans[] = {
    { ARRANGE_RUN,
      false,
      { SOURCE_AND_OUTPUT, BESIDE, PANE_RING, STACK_AND_VARIABLES, JOBS, PANE_MACROTASKS,
        PANE_WAITING, PANE_PROMISES, END } },
    { ARRANGE_RUN,
      false,
      { PANE_SOURCE, PANE_PAGE, PANE_VARIABLES, PANE_CONSOLE, BESIDE, PANE_RING, STACK_AND_JOBS,
        PANE_MACROTASKS, PANE_WAITING, PANE_PROMISES, END } },
    { ARRANGE_RUN,
      false,
      { SOURCE_BY_OUTPUT, BELOW, STACK_AND_JOBS, BESIDE, RING_AND_TASKS, END } },
    { ARRANGE_RUN,
      false,
      { SOURCE_BY_OUTPUT, BELOW, STACK_AND_JOBS, PANE_WAITING, PANE_PROMISES, BESIDE, PANE_RING,
        PANE_MACROTASKS, END } },
    { ARRANGE_RUN,
      false,
      { SOURCE_AND_OUTPUT, BESIDE, STACK_AND_VARIABLES, JOBS, BESIDE, RING_AND_TASKS, END } },
    { ARRANGE_RUN,
      true,
      { PANE_SOURCE, PANE_PAGE, PANE_RULE, BESIDE, STACK_AND_VARIABLES, PANE_PROMISES, PANE_CONSOLE,
        BESIDE, PANE_LOOP, PANE_WAITING, BELOW, PANE_TIMELINE, END } },
    { ARRANGE_RUN,
      true,
      { PANE_SOURCE, PANE_PAGE, PANE_VARIABLES, PANE_CONSOLE, PANE_PROMISES, PANE_RULE, BESIDE,
        PANE_STACK, PANE_LOOP, PANE_WAITING, BELOW, PANE_TIMELINE, END } },
    { ARRANGE_RUN,
      true,
      { SOURCE_BY_OUTPUT, BELOW, PANE_STACK, PANE_WAITING, PANE_PROMISES, PANE_RULE, BESIDE,
        PANE_LOOP, BELOW, PANE_TIMELINE, END } },
    { ARRANGE_CALLS, false, { PANE_CALLS, BELOW, PANE_SOURCE, BESIDE, PANE_VARIABLES, END } },
    { ARRANGE_HALF,
      false,
      { PANE_SOURCE, PANE_TICKS, PANE_MICROTASKS, PANE_MACROTASKS, PANE_WAITING, PANE_ORDER,
        END } },
    { ARRANGE_HALF,
      true,
      { PANE_SOURCE, PANE_RING, STACK_AND_JOBS, PANE_MACROTASKS, PANE_WAITING, PANE_ORDER, END } },
    { ARRANGE_QUIZ, false, { PANE_SOURCE, BESIDE, QUESTION, PANE_KNOWN, END } },
    { ARRANGE_QUIZ, false, { PANE_SOURCE, BELOW, QUESTION, BESIDE, PANE_KNOWN, END } },
};

struct column {
    size_t count;
    enum pane panes[MOST_STACKED];
    struct share rows[MOST_STACKED]; /* with the title's */
    int cols;
};

struct band {
    size_t count;
    struct column columns[MOST_COLUMNS];
};

/* One plan, being tried. */
struct attempt {
    const struct scene *scene;
    const struct setting *setting;
    bool large;
    size_t count;
    struct band bands[MOST_BANDS];
    struct rect places[PANE_COUNT];
    int cost; /* of all that the panes want and do not get */
};

static int rows_wanted(const struct scene *scene, enum pane pane, int cols)
{
    const struct pane_type *type = pane_type_of(pane);
    return type->rows ? type->rows(scene, cols) : scene->stage->survey.peaks[pane];
}

static bool is_extra(const struct attempt *attempt, enum pane pane)
{
    const bool is_tight = !attempt->large && attempt->setting->arrangement == ARRANGE_RUN;
    return (pane_type_of(pane)->flags & (is_tight ? PANE_EXTRA | PANE_SMALL_EXTRA : PANE_EXTRA)) &&
           !(attempt->setting->asked & 1U << pane);
}

static bool is_left_out(const struct attempt *attempt, enum pane pane)
{
    const unsigned flags = pane_type_of(pane)->flags;
    if (flags & PANE_TALL_ONLY)
        return attempt->setting->body.rows < TALL_ROWS;
    if ((flags & PANE_EXTRA) && is_extra(attempt, pane) && !attempt->large)
        return true;
    return ((flags & PANE_NODE_ONLY) && attempt->scene->in_browser) ||
           ((flags & PANE_OPTIONAL) && !rows_wanted(attempt->scene, pane, SMALLEST_COLS));
}

static void read_plan(struct attempt *attempt, const struct plan *plan)
{
    bool new_band = true;
    bool new_column = true;
    for (const uint8_t *next = plan->order; *next != END; next++) {
        new_band |= *next == BELOW;
        new_column |= *next >= BESIDE;
        if (*next >= BESIDE || is_left_out(attempt, *next))
            continue;
        attempt->count += new_band;
        struct band *band = &attempt->bands[attempt->count - 1];
        band->count += new_column;
        struct column *column = &band->columns[band->count - 1];
        assert(column->count < MOST_STACKED);
        column->panes[column->count++] = *next;
        new_band = new_column = false;
    }
}

static void choose_widths(struct attempt *attempt, struct band *band)
{
    struct share widths[MOST_COLUMNS] = { 0 };
    for (size_t i = 0; i < band->count; i++) {
        for (size_t k = 0; k < band->columns[i].count; k++) {
            const enum pane pane = band->columns[i].panes[k];
            const struct pane_type *type = pane_type_of(pane);
            if (is_extra(attempt, pane))
                continue;
            widths[i].least = MAX(widths[i].least, type->least_cols);
            widths[i].want = MAX(widths[i].want, type->cols ? type->cols(attempt->scene) : 0);
            widths[i].weight = MAX(widths[i].weight, type->weight);
        }
        widths[i].growth = 1;
    }
    share_out(widths, band->count, attempt->setting->body.cols - (int)band->count + 1);
    for (size_t i = 0; i < band->count; i++) {
        band->columns[i].cols = widths[i].got;
        attempt->cost += CLAMP(widths[i].want - widths[i].got, 0, MISSED_COUNTED);
        attempt->cost += MAX(widths[i].least - widths[i].got, 0) * SMALLEST_COLS;
    }
}

/* A pane that the program never uses is only a title. */
static struct share rows_for(const struct attempt *attempt, enum pane pane, int cols)
{
    const struct pane_type *type = pane_type_of(pane);
    const bool yields = (type->flags & PANE_YIELDS) &&
                        (attempt->setting->asked & 1U << PANE_PROMISES) && !attempt->large;
    const int want = yields ? 0 : rows_wanted(attempt->scene, pane, cols);
    const int least = type->flags & PANE_RIGID ? want : MIN(want, MAX(type->least_rows, 1));
    return (struct share){ .least = least + 1,
                           .want = want + 1,
                           .weight = type->weight,
                           .growth = want ? type->growth : 0 };
}

static struct share rows_for_band(const struct attempt *attempt, struct band *band)
{
    struct share whole = { 0 };
    for (struct column *column = band->columns; column < band->columns + band->count; column++) {
        struct share sum = { 0 };
        for (size_t k = 0; k < column->count; k++) {
            column->rows[k] = rows_for(attempt, column->panes[k], column->cols);
            if (!is_extra(attempt, column->panes[k])) {
                sum.least += column->rows[k].least;
                sum.want += column->rows[k].want;
            }
        }
        whole.least = MAX(whole.least, sum.least);
        whole.want = MAX(whole.want, sum.want);
    }
    whole.weight = whole.growth =
        pane_type_of(band->columns[0].panes[0])->flags & PANE_TALL_ONLY ? 1 : 8;
    return whole;
}

static void drop_extras_that_lack_room(const struct attempt *attempt, struct column *column,
                                       int rows)
{
    for (size_t k = 0; k < column->count; k++)
        rows -= is_extra(attempt, column->panes[k]) ? 0 : column->rows[k].want;
    for (size_t k = 0; k < column->count; k++) {
        struct share *share = &column->rows[k];
        if (!is_extra(attempt, column->panes[k]))
            continue;
        if (share->want == 1 || share->least > rows)
            *share = (struct share){ 0 };
        share->want = MIN(share->want, MAX(rows, 0));
        rows -= share->want;
    }
}

/* The fewer rows a pane has, the more it misses each that it lacks. Folded lines count too. */
static int cost_of(const struct attempt *attempt, enum pane pane, const struct share *rows)
{
    const int missed = CLAMP(rows->want - rows->got, 0, MISSED_COUNTED);
    const int unfolded = rows_wanted(attempt->scene, pane, attempt->setting->body.cols);
    const int folds = is_extra(attempt, pane) ? 0 : MAX(rows->want - 1 - unfolded, 0);
    return missed * (MAX(rows->weight, 1) + 1 + MISSED_COUNTED / MAX(rows->got - 1, 1)) +
           folds * FOLD_COST + MAX(rows->least - rows->got, 0) * SMALLEST_COLS;
}

static void place_column(struct attempt *attempt, struct column *column, struct rect area)
{
    drop_extras_that_lack_room(attempt, column, area.rows);
    share_out(column->rows, column->count, area.rows);
    const int bottom = area.y + area.rows;
    struct rect *last = NULL;
    for (size_t k = 0; k < column->count; k++) {
        const struct share *rows = &column->rows[k];
        if (!rows->got) {
            attempt->cost += (pane_type_of(column->panes[k])->flags & PANE_SMALL_EXTRA) != 0;
            continue;
        }
        last = &attempt->places[column->panes[k]];
        *last = (struct rect){ area.x, area.y, area.cols, rows->got };
        area.y += rows->got;
        attempt->cost += cost_of(attempt, column->panes[k], rows);
    }
    if (last)
        last->rows = bottom - last->y;
}

static void try_plan(struct attempt *attempt, const struct plan *plan)
{
    struct share heights[MOST_BANDS];
    read_plan(attempt, plan);
    for (size_t i = 0; i < attempt->count; i++) {
        choose_widths(attempt, &attempt->bands[i]);
        heights[i] = rows_for_band(attempt, &attempt->bands[i]);
    }
    struct rect area = attempt->setting->body;
    share_out(heights, attempt->count, area.rows);
    for (size_t i = 0; i < attempt->count; i++) {
        struct band *band = &attempt->bands[i];
        area.x = attempt->setting->body.x;
        area.rows = heights[i].got;
        for (struct column *column = band->columns; column < band->columns + band->count;
             column++) {
            area.cols = column->cols;
            place_column(attempt, column, area);
            area.x += area.cols + 1;
        }
        area.y += area.rows;
    }
}

static bool is_large(const struct setting *setting)
{
    if (setting->arrangement == ARRANGE_HALF)
        return setting->body.rows >= TALL_ROWS;
    return setting->arrangement == ARRANGE_RUN && setting->body.cols >= LARGE_COLS &&
           setting->body.rows >= LARGE_ROWS;
}

void layout_panes(const struct scene *scene, const struct setting *setting,
                  struct rect places[PANE_COUNT])
{
    memset(places, 0, PANE_COUNT * sizeof(*places));
    if (setting->alone != PANE_COUNT) {
        places[setting->alone] = setting->body;
        return;
    }
    int least_cost = INT_MAX;
    for (const struct plan *plan = plans; plan < plans + COUNT_OF(plans); plan++) {
        struct attempt attempt = { .scene = scene, .setting = setting, .large = is_large(setting) };
        if (plan->arrangement != setting->arrangement || plan->large != attempt.large)
            continue;
        try_plan(&attempt, plan);
        if (attempt.cost < least_cost) {
            least_cost = attempt.cost;
            memcpy(places, attempt.places, sizeof(attempt.places));
        }
    }
}
