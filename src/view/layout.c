/* Shares the screen among the panes. Rows go where they are needed. */
#include "view/panes.h"

enum {
    NARROWEST_RIGHT = 37,
    WIDEST_RIGHT = 64,
    CONSOLE_ROWS_KEPT = 3, /* so that a long source does not push the output out of sight */
};

const struct pane_type *pane_type_of(enum pane pane)
{
    static const struct pane_type *const types[PANE_COUNT] = {
        [PANE_SOURCE] = &source_pane,    [PANE_PAGE] = &page_pane,
        [PANE_CONSOLE] = &console_pane,  [PANE_RING] = &ring_pane,
        [PANE_STACK] = &stack_pane,      [PANE_PROMISES] = &promises_pane,
        [PANE_TICKS] = &queue_pane,      [PANE_MICROTASKS] = &queue_pane,
        [PANE_MACROTASKS] = &queue_pane, [PANE_WAITING] = &queue_pane,
    };
    return types[pane];
}

bool pane_is_shown(const struct scene *scene, enum pane pane)
{
    const struct pane_type *type = pane_type_of(pane);
    if (pane == PANE_TICKS && scene->in_browser)
        return false;
    if (pane == PANE_PROMISES || pane == PANE_RING || pane == PANE_TICKS || pane >= PANE_MACROTASKS)
        return scene->view->promises == (pane == PANE_PROMISES);
    return !type->shown || type->shown(scene);
}

size_t pane_last_selectable(const struct scene *scene, enum pane pane)
{
    const size_t last = MAX(pane_type_of(pane)->items(scene, pane), 1) - 1;
    /* Of a queue, only the first entries can be listed. */
    return pane >= PANE_TICKS ? MIN(last, LISTING_ROOM * 3 / 4) : last;
}

struct share {
    size_t need;
    int rows;
    bool grows;
};

/* The pane that gets the next row: the smallest of those that want one. */
static struct share *neediest(struct share *shares, size_t count, bool only_needy)
{
    struct share *best = NULL;
    for (struct share *share = shares; share < shares + count; share++) {
        const bool wants = share->grows && (!only_needy || (size_t)share->rows < share->need);
        if (wants && (!best || share->rows < best->rows))
            best = share;
    }
    return best;
}

static size_t need_of(const struct scene *scene, enum pane pane, struct rect column)
{
    const size_t rows = pane_rows(scene, pane, column);
    if (pane == PANE_PAGE)
        return MIN(rows, (size_t)column.rows / 4);
    if (pane != PANE_CONSOLE)
        return rows;
    return MAX(rows, (size_t)MAX(CONSOLE_ROWS_KEPT, (column.rows - 2) / 4));
}

static void stack_column(const struct scene *scene, enum pane first, enum pane end,
                         struct rect column, struct rect *places)
{
    struct share shares[PANE_COUNT] = { 0 };
    int spare = column.rows;
    for (enum pane pane = first; pane < end; pane++) {
        if (!pane_is_shown(scene, pane))
            continue;
        const size_t need = need_of(scene, pane, column);
        const bool rigid = pane_type_of(pane)->rigid;
        shares[pane] = (struct share){ need, rigid ? (int)need : 1, !rigid };
        spare -= 1 + shares[pane].rows;
    }
    for (; spare > 0; spare--) {
        struct share *share = neediest(shares, PANE_COUNT, true);
        if (!share)
            share =
                first == PANE_SOURCE ? &shares[PANE_CONSOLE] : neediest(shares, PANE_COUNT, false);
        share->rows++;
    }
    for (enum pane pane = first; pane < end; pane++) {
        places[pane] = (struct rect){ column.x, column.y, column.cols,
                                      shares[pane].rows ? shares[pane].rows + 1 : 0 };
        column.y += places[pane].rows;
    }
}

int layout_panes(const struct scene *scene, struct rect body, struct rect places[PANE_COUNT])
{
    if (scene->view->zoomed && scene->view->focus != PANE_COUNT &&
        scene->view->focus != PANE_RING) {
        for (enum pane pane = 0; pane < PANE_COUNT; pane++)
            places[pane] = pane == scene->view->focus ? body : (struct rect){ 0 };
        return -1;
    }
    const int right_cols = CLAMP(body.cols * 45 / 100, NARROWEST_RIGHT, WIDEST_RIGHT);
    const int divider = body.cols - right_cols - 1;
    stack_column(scene, PANE_SOURCE, PANE_RING, (struct rect){ 0, body.y, divider, body.rows },
                 places);
    stack_column(scene, PANE_RING, PANE_COUNT,
                 (struct rect){ divider + 1, body.y, right_cols, body.rows }, places);
    return divider;
}
