/* The mouse. A click acts on the hit region under it, in the screen as last drawn. */
#include "ui/commands/commands.h"
#include "view/layout/pane.h"
#include "view/panes/page.h"
#include "view/panes/source.h"
#include "view/screens/parts.h"

enum {
    ITEMS_PER_NOTCH = 3
};

void mouse_scroll(const struct scene *scene, struct view *view, enum pane pane, bool down)
{
    if (!pane_types[pane]->items)
        return;
    const size_t first = pane_first_item(scene, pane);
    const size_t last = pane_first_ending_at(scene, pane, pane_last_selectable(scene, pane));
    view->scrolled_to =
        down ? MIN(first + ITEMS_PER_NOTCH, MAX(first, last)) : first - MIN(first, ITEMS_PER_NOTCH);
    view->scrolled = pane;
    /* A selected item is kept in view, which would undo the scrolling. */
    if (view->focus == pane && view->zoomed)
        view->selected = view->scrolled_to;
    else if (view->focus == pane)
        view->focus = PANE_COUNT;
}

static const struct hit_region *region_under(const struct player *player, enum region_kind kind)
{
    const struct hit_region *region =
        player->drawn ? grid_region_at(player->drawn, kind, player->pointer.x, player->pointer.y)
                      : NULL;
    return region && !region->aside ? region : NULL;
}

/* A click presses a control of the page, or toggles a breakpoint. Elsewhere it selects the item. */
static void click_item(struct player *player, const struct hit_region *item)
{
    struct view *view = &player->view;
    const struct scene scene =
        scene_of_run(&player->playback, player->drawn_step, view, &player->layout);
    if (item->kind == REGION_CONTROL) {
        SCOPED struct buf target = { 0 };
        page_target_of(&scene, item, &target);
        click_element(player, buf_text(&target));
    } else if (item->pane == PANE_SOURCE) {
        move_toggle_breakpoint(player, source_position_of_item(&scene, item->item));
    } else if (view->focus == item->pane && view->selected == item->item) {
        panes_change_focus(player, ACTION_LET_GO);
    } else {
        panes_focus(player, (enum pane)item->pane);
        view->selected = item->item;
    }
}

void mouse_act(struct player *player, enum action action)
{
    const struct hit_region *region;
    if (action == ACTION_POINT && (region = region_under(player, REGION_PROGRESS))) {
        player->playing = false;
        const size_t place = title_bar_place_at(region, player->pointer.x);
        if (player_steps_by_statement(player))
            player_go(player, place);
        else
            player_go_to_callback(player, place, false);
    } else if (player->twin) {
        return;
    } else if (action != ACTION_POINT) {
        const struct scene scene = player_scene(player);
        if ((region = region_under(player, REGION_PANE)))
            mouse_scroll(&scene, &player->view, (enum pane)region->pane,
                         action == ACTION_WHEEL_DOWN);
    } else if ((region = region_under(player, REGION_CONTROL)) ||
               (region = region_under(player, REGION_ITEM))) {
        click_item(player, region);
    } else if (!player->view.zoomed) {
        player->view.focus = PANE_COUNT;
    }
}
