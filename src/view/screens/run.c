#include "view/screens/run.h"

#include "view/layout/pane.h"
#include "view/screens/answer.h"
#include "view/screens/parts.h"
#include "view/slides/deck.h"

static bool is_covered(const struct view *view)
{
    return view->overlay == OVERLAY_HELP || view->overlay == OVERLAY_WHY ||
           view->overlay == OVERLAY_GLOSSARY;
}

static struct rect layout_area(const struct scene *scene, int cols, int rows)
{
    return (struct rect){ 0, 1, cols, rows - 2 - narration_rows(scene, cols) };
}

struct rect screen_body(const struct scene *scene, int cols, int rows)
{
    return is_covered(scene->view) ? (struct rect){ 0, 1, cols, rows - 2 }
                                   : layout_area(scene, cols, rows);
}

void screen_fit(const struct scene *scene, int cols, int rows)
{
    arrange_panes(scene, scene->view->calls ? ARRANGE_CALLS : ARRANGE_RUN,
                  layout_area(scene, cols, rows));
}

/* The end of a long prompt is what is being typed. */
static void draw_footer(const struct view *view, struct grid *grid)
{
    struct pen bar = begin_bar(grid, grid->rows - 1);
    if (view->prompt) {
        pen_text(&bar, STYLE_BOLD, text_tail(view->prompt, pen_room(&bar)));
    } else {
        pen_right(&bar, STYLE_BOLD, view->badge ? view->badge : "");
        draw_keys(&bar, view->keys && !view->hides_keys ? view->keys : "");
    }
    if (!view->hides_keys)
        end_bar(&bar);
}

static void draw_with_rail(const struct scene *scene, unsigned panes, struct grid *grid)
{
    const size_t first_region = grid->regions.count;
    panes_draw(scene, panes, grid);
    rail_draw(scene, grid, first_region);
}

/* The machine of a thread that does not take the step cannot be selected in, and fades at its end.
 */
static void draw_other_machine(const struct scene *scene, uint32_t id, struct grid *grid)
{
    const size_t first_region = grid->regions.count;
    struct view view = *scene->view;
    struct scene other = scene_of_thread(scene, id);
    view.focus = view.scrolled = PANE_COUNT;
    other.view = &view;
    other.aside = true;
    draw_with_rail(&other, panes_in(COLUMN_RUNTIME), grid);
    for (size_t i = first_region; i < grid->regions.count; i++) {
        struct hit_region *region = &grid->regions.items[i];
        region->aside = true;
        if (region->kind == REGION_PANE && other.event->kind == EVENT_FINISH)
            grid_restyle(grid, region->area, ROLE_FAINT);
    }
}

static void draw_two_machines(const struct scene *scene, struct grid *grid)
{
    const uint32_t ids[] = { 0, scene_worker(scene) };
    struct rect heading = scene->layout->places[PANE_STACK];
    heading.y--;
    heading.rows = 1;
    for (size_t i = 0; i < COUNT_OF(ids); i++, heading.x += scene->layout->worker_shift) {
        thread_row_draw(scene, ids[i], grid, heading);
        if (ids[i] != scene->trace->thread && scene_has_thread(scene, ids[i]))
            draw_other_machine(scene, ids[i], grid);
    }
}

static void draw_panes(const struct scene *scene, struct grid *grid)
{
    draw_with_rail(scene, ~0U, grid);
    if (scene->layout->params.has_two_machines)
        draw_two_machines(scene, grid);
    thread_rows_draw(scene, grid);
}

static void draw_cover(const struct scene *scene, struct grid *grid, struct rect body)
{
    const struct view *view = scene->view;
    struct view own_view;
    const struct scene asked = question_scene(scene, &own_view);
    if (view->overlay == OVERLAY_HELP)
        help_draw(view, grid, body);
    else if (view->overlay == OVERLAY_WHY && view->question.kind == ASKS_ORDER)
        why_draw(&asked, grid, rect_inset(body, 1));
    else if (view->overlay == OVERLAY_WHY)
        answer_draw(scene, grid, rect_inset(body, 1));
    else if (view->overlay == OVERLAY_GLOSSARY)
        text_panel_draw(&view->panel, grid, body);
    narration_draw_message(scene, grid);
}

static void draw_half(const struct scene *scene, struct grid *grid, struct rect body)
{
    body.cols = (grid->cols - 1) / 2;
    body.x = scene->view->is_right ? grid->cols - body.cols : 0;
    arrange_panes(scene, ARRANGE_HALF, body);
    draw_panes(scene, grid);
    narration_draw_half(scene, grid);
}

void screen_draw(const struct scene *scene, struct grid *grid)
{
    const struct view *view = scene->view;
    if (draw_if_too_small(grid))
        return;
    const struct rect body = screen_body(scene, grid->cols, grid->rows);
    if (view->overlay == OVERLAY_SLIDES)
        deck_draw(view->deck, view->course_title, grid);
    else if (!view->is_right)
        title_bar_draw(scene, grid);
    if (!view->is_right)
        draw_footer(view, grid);
    if (view->paired) {
        draw_half(scene, grid, body);
    } else if (is_covered(view) || view->overlay == OVERLAY_SLIDES) {
        draw_cover(scene, grid, body);
    } else {
        screen_fit(scene, grid->cols, grid->rows);
        draw_panes(scene, grid);
        narration_draw(scene, grid);
    }
    if (view->overlay == OVERLAY_CLICKS || view->overlay == OVERLAY_FILES)
        chooser_draw(scene, grid, body);
}
