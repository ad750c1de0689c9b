#include "view/layout/pane.h"

#include "view/draw/wrap.h"

struct share pane_rows(const struct scene *scene, enum pane pane, int cols)
{
    const struct pane_type *type = pane_types[pane];
    const int peak = scene->layout->extents.peaks[pane];
    struct share rows = { MIN(peak, type->least_rows), MIN(peak, type->most_rows), .most = peak };
    if (type->rows)
        rows = type->rows(scene, cols);
    rows.weight = MAX(rows.weight, type->weight);
    return rows;
}

struct rect pane_place(const struct scene *scene, enum pane pane)
{
    struct rect place = scene->layout->places[pane];
    if (scene->trace->thread && (panes_in(COLUMN_RUNTIME) & pane_bit(pane)))
        place.x += scene->layout->worker_shift;
    return place;
}

struct rect pane_area(const struct scene *scene, enum pane pane)
{
    struct rect area = pane_place(scene, pane);
    rect_take_rows(&area, 1);
    if (scene->layout->closed & pane_bit(pane))
        area.rows = MAX(area.rows - 1, 0);
    return pane_types[pane]->flags & PANE_BOXED ? rect_inset(area, 2) : area;
}

bool pane_is_origin(const struct scene *scene, enum pane pane)
{
    const struct event *origin = pane_types[pane]->placed ? scene_origin(scene) : NULL;
    return origin && lane_groups[origin->lane] == pane_types[pane]->group;
}

size_t pane_last_selectable(const struct scene *scene, enum pane pane)
{
    const struct pane_type *type = pane_types[pane];
    const size_t last = MAX(type->items ? type->items(scene, pane) : 0, 1) - 1;
    /* Of a queue, only the first entries can be listed. */
    return type->placed ? MIN(last, LISTING_ROOM * 3 / 4) : last;
}

size_t pane_selected(const struct scene *scene, enum pane pane)
{
    return MIN(scene->view->selected, pane_last_selectable(scene, pane));
}

static int item_rows(const struct scene *scene, enum pane pane, size_t item)
{
    const struct rect area = { 0, 0, pane_area(scene, pane).cols, MOST_WRAPPED_ROWS };
    return pane_types[pane]->draw_item(scene, item, NULL, area);
}

size_t pane_first_ending_at(const struct scene *scene, enum pane pane, size_t last)
{
    const struct pane_type *type = pane_types[pane];
    const struct rect area = pane_area(scene, pane);
    if (!type->draw_item)
        return last - MIN(last, (size_t)MAX(area.rows - 1, 0));
    if (!type->items(scene, pane))
        return 0;
    int rows = area.rows - item_rows(scene, pane, last);
    while (last > 0 && rows > 0 && (rows -= item_rows(scene, pane, last - 1)) >= 0)
        last--;
    return last;
}

size_t pane_first_item(const struct scene *scene, enum pane pane)
{
    const struct pane_type *type = pane_types[pane];
    const struct view *view = scene->view;
    size_t first = 0;
    if (view->scrolled == pane)
        first = MIN(view->scrolled_to, pane_last_selectable(scene, pane));
    else if (type->top)
        first = type->top(scene, pane_area(scene, pane).rows);
    else if (type->flags & PANE_FOLLOWS_END)
        first = pane_first_ending_at(scene, pane, pane_last_selectable(scene, pane));
    if (view->focus != pane)
        return first;
    const size_t selected = pane_selected(scene, pane);
    const size_t earliest = pane_first_ending_at(scene, pane, selected);
    return CLAMP(first, earliest, selected);
}

size_t pane_draw_items(const struct scene *scene, enum pane pane, struct grid *grid,
                       struct rect area, size_t first)
{
    const size_t items = pane_types[pane]->items(scene, pane);
    size_t item = first;
    for (; item < items && area.rows > 0; item++) {
        const int rows = pane_types[pane]->draw_item(scene, item, grid, area);
        area.y += rows;
        area.rows -= rows;
    }
    return items - (item - first);
}

void pane_mark_item(struct grid *grid, enum pane pane, size_t item, struct rect area)
{
    grid_add_region(
        grid, (struct hit_region){ .kind = REGION_ITEM, .pane = pane, .item = item, .area = area });
}

static void show_selected(const struct scene *scene, enum pane pane, struct grid *grid)
{
    const size_t selected = pane_selected(scene, pane);
    vec_each (const struct hit_region, region, &grid->regions) {
        if (region_is_item(region) && region->pane == pane && region->item == selected) {
            struct pen pen = pen_in(grid, region->area, 0);
            pen_text(&pen, ROLE_PLAIN, "›");
            end_choice(grid, region->area, true);
        }
    }
}

/* The border of an empty queue is dimmed, unless the running callback came from it. */
static cell_style style_of_border(const struct scene *scene, enum pane pane)
{
    const struct pane_type *type = pane_types[pane];
    const bool is_origin = pane_is_origin(scene, pane);
    return (type->flags & PANE_BOXED) && (is_origin || type->items(scene, pane)) ? type->role
                                                                                 : ROLE_LINE;
}

/* In a box, the words keep a space from each corner. */
static void draw_title_row(const struct scene *scene, enum pane pane, struct grid *grid,
                           size_t above, size_t below)
{
    const struct pane_type *type = pane_types[pane];
    const bool is_boxed = type->flags & PANE_BOXED;
    const struct rect row = rect_inset(pane_place(scene, pane), is_boxed ? 2 : 0);
    const char *title = type->title ? _(type->title) : "";
    struct heading heading = { .pane = pane, .cols = row.cols - text_cols(title) - 2 };
    if (type->heading)
        type->heading(scene, &heading);
    struct pen pen = pen_in(grid, row, 0);
    pen_printf(&pen, type->role | STYLE_BOLD, "%s%s%s", scene->view->focus == pane ? "› " : "",
               title, buf_text(&heading.subtitle));
    grid_clear(grid, (struct rect){ row.x - 1, row.y, is_boxed, 1 });
    pen_fill(&pen, ROLE_PLAIN, " ", pen.x + 1);
    struct pen rule = pen;
    pen_fill(&rule, ROLE_LINE, "─", pen.drawn && !is_boxed ? rule.right : 0);
    draw_hidden_counts(&pen, above, below);
    draw_remark(&pen, buf_text(&heading.remark));
    grid_clear(grid, (struct rect){ rule.right, row.y, is_boxed && pen.right < rule.right, 1 });
    buf_free(&heading.subtitle);
    buf_free(&heading.remark);
}

static void draw_pane(const struct scene *scene, enum pane pane, struct grid *grid)
{
    const struct pane_type *type = pane_types[pane];
    const struct rect place = pane_place(scene, pane);
    const size_t first = pane_first_item(scene, pane);
    grid_add_region(grid, (struct hit_region){ .kind = REGION_PANE, .pane = pane, .area = place });
    if (type->flags & PANE_BOXED)
        draw_border(grid, place, style_of_border(scene, pane),
                    scene->layout->closed & pane_bit(pane));
    const size_t hidden = (type->draw ? type->draw : pane_draw_items)(
        scene, pane, grid, pane_area(scene, pane), first);
    const size_t above = MIN(first, hidden);
    draw_title_row(scene, pane, grid, above, hidden - above);
    if (scene->view->focus == pane)
        show_selected(scene, pane, grid);
}

void panes_draw(const struct scene *scene, unsigned panes, struct grid *grid)
{
    for (enum pane pane = 0; pane < PANE_COUNT; pane++) {
        if ((panes & pane_bit(pane)) && scene->layout->places[pane].rows)
            draw_pane(scene, pane, grid);
    }
}
