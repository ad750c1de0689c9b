/* Draws any pane in its place: which items are in view, which fold, and which is selected. */
#include "view/fold.h"
#include "view/panes.h"

/* The items in view. */
struct window {
    size_t first;
    int count;
    size_t kept;   /* the one that is selected, or that the pane follows */
    int kept_rows; /* that it may take */
    int rows_each; /* that any other may take */
};

/* Each item gets a row of the result, which the caller frees. */
static struct grid draw_unfolded(const struct scene *scene, enum pane pane, int cols, size_t first,
                                 int count)
{
    struct grid wide = { 0 };
    grid_reset(&wide, cols * MOST_FOLDED_ROWS, count);
    pane_type_of(pane)->draw(scene, pane, &wide, (struct rect){ 0, 0, wide.cols, count }, first);
    return wide;
}

static int folded_rows(const struct scene *scene, enum pane pane, int cols, size_t first, int count)
{
    struct grid wide = draw_unfolded(scene, pane, cols, first, count);
    struct long_row text = { &wide, 0, pane_type_of(pane)->gutter_cols(scene) };
    int rows = 0;
    for (; text.row < count; text.row++)
        rows += fold_row(text, NULL, (struct rect){ 0, 0, cols, MOST_FOLDED_ROWS });
    grid_free(&wide);
    return rows;
}

size_t pane_rows(const struct scene *scene, enum pane pane, struct rect area)
{
    const struct pane_type *type = pane_type_of(pane);
    const size_t items = type->items(scene, pane);
    if (!type->gutter_cols || !items || items > (size_t)area.rows)
        return items;
    return (size_t)folded_rows(scene, pane, area.cols, 0, (int)items);
}

static size_t item_to_keep(const struct scene *scene, enum pane pane)
{
    const struct pane_type *type = pane_type_of(pane);
    if (scene->view->focus == pane)
        return MIN(scene->view->selected, pane_last_selectable(scene, pane));
    return type->follow ? MIN(type->follow(scene), pane_last_selectable(scene, pane)) : 0;
}

/* All long items fold if there is room. If not, more items are worth more than their ends. */
static struct window choose_window(const struct scene *scene, enum pane pane, struct rect area)
{
    const struct pane_type *type = pane_type_of(pane);
    const size_t items = type->items(scene, pane);
    struct window window = { .kept = item_to_keep(scene, pane), .kept_rows = 1, .rows_each = 1 };
    if (pane_rows(scene, pane, area) <= (size_t)area.rows) {
        window.count = (int)items;
        window.kept_rows = window.rows_each = MOST_FOLDED_ROWS;
        return window;
    }
    if (type->gutter_cols) {
        const int room = scene->view->focus == pane ? area.rows : (area.rows + 1) / 2;
        window.kept_rows = MIN(folded_rows(scene, pane, area.cols, window.kept, 1), room);
    }
    window.count = (int)MIN(items, (size_t)(area.rows - window.kept_rows + 1));
    window.first = first_in_view(items, window.kept, window.count);
    return window;
}

/* Returns where the kept item went. */
static struct rect draw_folded(const struct scene *scene, enum pane pane, struct grid *grid,
                               struct rect area, struct window window)
{
    struct grid wide = draw_unfolded(scene, pane, area.cols, window.first, window.count);
    struct long_row text = { &wide, 0, pane_type_of(pane)->gutter_cols(scene) };
    struct rect place = area;
    struct rect kept = area;
    for (; text.row < window.count; text.row++) {
        const bool is_kept = window.first + (size_t)text.row == window.kept;
        place.rows = is_kept ? window.kept_rows : window.rows_each;
        place.rows = fold_row(text, grid, place);
        if (is_kept)
            kept = place;
        place.y += place.rows;
    }
    grid_free(&wide);
    return kept;
}

static void show_selected(struct grid *grid, struct rect place)
{
    grid_cell(grid, place.x, place.y)->code = U'›';
    for (int y = place.y; y < place.y + place.rows; y++) {
        for (int x = place.x; x < place.x + place.cols; x++)
            grid_cell(grid, x, y)->style = ROLE_PLAIN | STYLE_REVERSE;
    }
}

void draw_pane(const struct scene *scene, enum pane pane, struct grid *grid, struct rect place)
{
    const struct pane_type *type = pane_type_of(pane);
    const struct rect area = { place.x, place.y + 1, place.cols, place.rows - 1 };
    const struct window window = choose_window(scene, pane, area);

    struct pen title = rule_with_title(grid, place);
    draw_hidden_counts(&title, window.first,
                       type->items(scene, pane) - window.first - (size_t)window.count);
    type->title(scene, pane, &title);
    pen_fill(&title, ROLE_PLAIN, " ", title.x + 1);

    struct rect kept = { area.x, area.y + (int)(window.kept - window.first), area.cols, 1 };
    if (type->gutter_cols && window.count)
        kept = draw_folded(scene, pane, grid, area, window);
    else
        type->draw(scene, pane, grid, area, window.first);
    if (scene->view->focus == pane)
        show_selected(grid, kept);
}
