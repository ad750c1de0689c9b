/* The line that leads from the place that the running callback has left to its frame. */
#include "view/layout/pane.h"
#include "view/screens/parts.h"

/* It passes through the side or the corner of a queue's box. */
static void draw_branch(struct pen pen, cell_style colour)
{
    while (pen_room(&pen) > 1) {
        const uint32_t there = grid_cell(pen.grid, pen.x, pen.y)->code;
        pen_text(&pen, colour, there == U'╮' ? "┬" : there == ' ' ? "─" : "┼");
    }
    pen_text(&pen, colour, "╯");
}

void rail_draw(const struct scene *scene, struct grid *grid, size_t first_region)
{
    const struct hit_region *origin = grid_find_region(grid, first_region, REGION_ORIGIN);
    const struct rect stack = pane_area(scene, PANE_STACK);
    if (!origin || !stack.rows)
        return;
    const cell_style colour = scene_style_of(scene, scene->label);
    const struct rect box = pane_place(scene, PANE_STACK);
    const int x = box.x + box.cols;
    const int top = stack.y + stack.rows - 1;
    for (int y = top; y < origin->area.y; y++) {
        struct pen pen = pen_in(grid, (struct rect){ x, y, RAIL_COLS, 1 }, 0);
        /* A card on the ring may reach up to the line. */
        pen.x += y > top;
        pen_text(&pen, colour, y == top ? "◀╮" : "│");
    }
    const int start = origin->area.x + origin->area.cols;
    draw_branch(pen_in(grid, (struct rect){ start, origin->area.y, x + RAIL_COLS - start, 1 }, 0),
                colour);
}
