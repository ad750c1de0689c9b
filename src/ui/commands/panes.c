/* Showing, focusing, scrolling and zooming panes. */
#include "ui/commands/commands.h"
#include "view/layout/pane.h"
#include "view/panes/variable_rows.h"

enum {
    PAGE_ITEMS = 10
};

void panes_focus(struct player *player, enum pane pane)
{
    struct view *view = &player->view;
    const struct scene before = player_scene(player);
    const bool has_subject = view->focus != PANE_COUNT && pane_types[view->focus]->scope;
    view->pinned_scope = pane == PANE_VARIABLES && has_subject ? variables_scope(&before) : 0;
    view->timeline = false;
    view->zoomed &= pane != PANE_COUNT;
    view->focus = PANE_COUNT;
    if (pane == PANE_COUNT)
        return;
    const bool zoomed = view->zoomed;
    view->zoomed = false;
    const struct scene scene = player_scene(player);
    const struct pane_type *type = pane_types[pane];
    view->selected = 0;
    view->focus = type->current ? pane : PANE_COUNT;
    view->selected = type->current ? type->current(&scene) : pane_first_item(&scene, pane);
    view->focus = pane;
    view->zoomed = zoomed;
}

/* Tab visits all the panes of the layout, even while one of them is zoomed. */
void panes_change_focus(struct player *player, enum action action)
{
    struct view *view = &player->view;
    const bool zoomed = view->zoomed;
    view->zoomed = view->timeline = false;
    const struct layout *layout = player_scene(player).layout;
    enum pane pane = action == ACTION_LET_GO ? PANE_COUNT : view->focus;
    while (action != ACTION_LET_GO) {
        pane =
            (enum pane)((pane + (action == ACTION_FOCUS_NEXT ? 1 : PANE_COUNT)) % (PANE_COUNT + 1));
        if (pane == PANE_COUNT ||
            ((pane_types[pane]->flags & PANE_SELECTS) && layout->places[pane].rows > 1))
            break;
    }
    view->zoomed = zoomed;
    panes_focus(player, pane);
}

void panes_scroll(struct player *player, enum action action)
{
    struct view *view = &player->view;
    if (view->focus == PANE_COUNT)
        panes_focus(player, PANE_SOURCE);
    const struct scene scene = player_scene(player);
    const bool down = action == ACTION_ITEM_DOWN || action == ACTION_PAGE_DOWN;
    const size_t distance = action == ACTION_PAGE_DOWN || action == ACTION_PAGE_UP ? PAGE_ITEMS : 1;
    const size_t last = pane_last_selectable(&scene, view->focus);
    const size_t now = MIN(view->selected, last);
    view->scrolled_to = pane_first_item(&scene, view->focus);
    view->scrolled = view->focus;
    view->selected = down ? MIN(now + distance, last) : MAX(now, distance) - distance;
}

void panes_zoom(struct player *player, enum action action UNUSED)
{
    if (player->view.focus == PANE_COUNT)
        panes_focus(player, PANE_SOURCE);
    player->view.zoomed = !player->view.zoomed;
    player->view.scrolled = PANE_COUNT;
}

/* The first press brings the variables up, with the focus. The second puts them away. */
static void toggle_variables(struct player *player)
{
    struct view *view = &player->view;
    if (view->focus == PANE_VARIABLES) {
        view->asked &= ~pane_bit(PANE_VARIABLES);
        panes_focus(player, view->calls ? PANE_CALLS : PANE_COUNT);
        return;
    }
    view->timeline = view->zoomed = false;
    view->asked |= pane_bit(PANE_VARIABLES);
    panes_focus(player, PANE_VARIABLES);
}

void panes_show_calls(struct player *player, bool shown)
{
    panes_change_focus(player, ACTION_LET_GO);
    player->view.calls = shown;
    panes_focus(player, shown ? PANE_CALLS : PANE_COUNT);
}

void panes_toggle(struct player *player, enum action action)
{
    struct view *view = &player->view;
    if (action == ACTION_TIMELINE) {
        view->timeline = !view->timeline;
    } else if (action == ACTION_VARIABLES) {
        toggle_variables(player);
    } else if (action == ACTION_CALLS) {
        panes_show_calls(player, !view->calls);
    } else {
        view->asked ^= pane_bit(action == ACTION_ENGINE ? PANE_ENGINE : PANE_PROMISES);
        view->calls = false;
        panes_change_focus(player, ACTION_LET_GO);
    }
}

bool panes_open_object(struct player *player)
{
    const struct scene scene = player_scene(player);
    const struct variable_row row = variable_selected(&scene);
    uint32_t *toggled = view_toggled(&player->view, row.slot);
    if (row.can_open && toggled)
        *toggled = player->view.toggled.items[--player->view.toggled.count];
    else if (row.can_open)
        vec_push(&player->view.toggled, row.slot);
    else if (row.slot)
        player_tell(player, N_("It has no members to show. w asks who wrote it."));
    return row.slot != 0;
}
