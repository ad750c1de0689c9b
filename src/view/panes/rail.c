#include "view/panes/rail.h"

#include "view/layout/layout.h"
#include "view/layout/pane.h"

/* It passes under an arrow of the ring, and joins a stem. */
static void draw_branch(struct pen pen, cell_style colour)
{
    for (pen_text(&pen, colour, "╰"); pen_room(&pen);) {
        const uint32_t there = grid_cell(pen.grid, pen.x, pen.y)->code;
        const char *glyph = there == ' '                     ? "─"
                            : there == U'│' || there == U'├' ? "┼"
                            : there == U'╰'                  ? "┴"
                            : there == U'╭'                  ? "┬"
                                                             : NULL;
        if (glyph)
            pen_text(&pen, colour, glyph);
        else
            pen.x++;
    }
}

void rail_draw(const struct scene *scene, struct grid *grid, size_t first_region)
{
    const struct hit_region *origin = grid_find_region(grid, first_region, REGION_ORIGIN);
    const struct rect stack = pane_area(scene, PANE_STACK);
    if (!origin || !stack.rows)
        return;
    const cell_style colour = scene_style_of(scene, scene->label);
    const int x = scene->stage->places[PANE_STACK].x - RAIL_COLS;
    const int top = stack.y + stack.rows - 1;
    for (int y = top; y < origin->area.y; y++) {
        struct pen pen = pen_in(grid, (struct rect){ x, y, RAIL_COLS, 1 }, 0);
        pen_text(&pen, colour, y == top ? "╭▶" : "│");
    }
    draw_branch(pen_in(grid, (struct rect){ x, origin->area.y, origin->area.x - x, 1 }, 0), colour);
}
