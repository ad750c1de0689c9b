/* Draws any pane in its place: its title, which items are in view, and which is selected. */
#include "view/panes.h"
#include "view/stage.h"

const struct pane_type *pane_type_of(enum pane pane)
{
    static const struct pane_type *const types[PANE_COUNT] = {
        [PANE_CALLS] = &calls_pane,
        [PANE_VARIABLES] = &variables_pane,
        [PANE_SOURCE] = &source_pane,
        [PANE_PAGE] = &page_pane,
        [PANE_CONSOLE] = &console_pane,
        [PANE_RING] = &ring_pane,
        [PANE_STACK] = &stack_pane,
        [PANE_PROMISES] = &promises_pane,
        [PANE_LOOP] = &loop_pane,
        [PANE_TICKS] = &ticks_pane,
        [PANE_MICROTASKS] = &microtasks_pane,
        [PANE_MACROTASKS] = &macrotasks_pane,
        [PANE_WAITING] = &waiting_pane,
        [PANE_RULE] = &rule_pane,
        [PANE_TIMELINE] = &timeline_pane,
        [PANE_ORDER] = &order_pane,
        [PANE_INPUTS] = &inputs_pane,
        [PANE_KNOWN] = &known_pane,
        [PANE_OPTIONS] = &options_pane,
    };
    return types[pane];
}

static struct rect area_of(const struct scene *scene, enum pane pane)
{
    const struct rect place = scene->stage->places[pane];
    return (struct rect){ place.x, place.y + 1, place.cols, MAX(place.rows - 1, 0) };
}

size_t pane_last_selectable(const struct scene *scene, enum pane pane)
{
    const struct pane_type *type = pane_type_of(pane);
    const size_t last = MAX(type->items ? type->items(scene, pane) : 0, 1) - 1;
    /* Of a queue, only the first entries can be listed. */
    return type->placed ? MIN(last, LISTING_ROOM * 3 / 4) : last;
}

size_t pane_first_ending_at(const struct scene *scene, enum pane pane, size_t last)
{
    const struct pane_type *type = pane_type_of(pane);
    const struct rect area = area_of(scene, pane);
    if (!type->item_rows)
        return last - MIN(last, (size_t)MAX(area.rows - 1, 0));
    if (!type->items(scene, pane))
        return 0;
    int rows = area.rows - type->item_rows(scene, last, area.cols);
    while (last > 0 && rows > 0 && (rows -= type->item_rows(scene, last - 1, area.cols)) >= 0)
        last--;
    return last;
}

size_t pane_first_item(const struct scene *scene, enum pane pane)
{
    const struct pane_type *type = pane_type_of(pane);
    const struct view *view = scene->view;
    size_t first = 0;
    if (view->scrolled == pane)
        first = MIN(view->scrolled_to, pane_last_selectable(scene, pane));
    else if (type->top)
        first = type->top(scene, area_of(scene, pane).rows);
    else if (type->flags & PANE_FOLLOWS_END)
        first = pane_first_ending_at(scene, pane, pane_last_selectable(scene, pane));
    if (view->focus != pane)
        return first;
    const size_t selected = MIN(view->selected, pane_last_selectable(scene, pane));
    const size_t earliest = pane_first_ending_at(scene, pane, selected);
    return CLAMP(first, earliest, selected);
}

size_t pane_draw_items(const struct scene *scene, enum pane pane, struct grid *grid,
                       struct rect area, size_t first, item_painter *paint)
{
    const size_t items = pane_type_of(pane)->items(scene, pane);
    size_t item = first;
    for (; item < items && area.rows > 0; item++) {
        const int rows = paint(scene, item, grid, area);
        area.y += rows;
        area.rows -= rows;
    }
    return items - (item - first);
}

void pane_mark_item(struct grid *grid, enum pane pane, size_t item, struct rect area)
{
    grid_add_spot(grid,
                  (struct spot){ .kind = SPOT_ITEM, .pane = pane, .item = item, .area = area });
}

static void show_selected(const struct scene *scene, enum pane pane, struct grid *grid)
{
    const size_t selected = MIN(scene->view->selected, pane_last_selectable(scene, pane));
    vec_each (const struct spot, spot, &grid->spots) {
        if (spot_is_item(spot) && spot->pane == pane && spot->item == selected) {
            grid_restyle(grid, spot->area, ROLE_PLAIN | STYLE_REVERSE);
            struct pen pen = pen_in(grid, spot->area, 0);
            pen_text(&pen, ROLE_PLAIN | STYLE_REVERSE, "›");
        }
    }
}

static void draw_pane(const struct scene *scene, enum pane pane, struct grid *grid)
{
    const struct pane_type *type = pane_type_of(pane);
    const struct rect place = scene->stage->places[pane];
    const size_t first = pane_first_item(scene, pane);
    grid_add_spot(grid, (struct spot){ .kind = SPOT_PANE, .pane = pane, .area = place });
    const size_t hidden = type->draw(scene, pane, grid, area_of(scene, pane), first);
    const size_t above = MIN(first, hidden);

    struct pen title = pen_in(grid, (struct rect){ place.x + 1, place.y, place.cols - 2, 1 }, 0);
    const int right = title.right;
    title.right -= hidden_counts_cols(above, hidden - above);
    pen_text(&title, STYLE_BOLD, scene->view->focus == pane ? "›" : " ");
    type->title(scene, pane, &title);
    pen_fill(&title, ROLE_PLAIN, " ", title.x + 1);
    title.x = MIN(title.x, title.right);
    title.right = right;
    draw_hidden_counts(&title, above, hidden - above);
    if (scene->view->focus == pane)
        show_selected(scene, pane, grid);
}

void panes_draw(const struct scene *scene, struct grid *grid)
{
    const struct stage *stage = scene->stage;
    struct rect lined = stage->setting.body;
    lined.rows++;
    grid_copy(grid, &stage->backdrop, lined);
    for (enum pane pane = 0; pane < PANE_COUNT; pane++) {
        if (stage->places[pane].rows)
            draw_pane(scene, pane, grid);
    }
}
