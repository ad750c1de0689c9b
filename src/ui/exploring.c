#include "ui/exploring.h"

#include "explain/words.h"
#include "ui/keys.h"
#include "ui/moving.h"
#include "view/panes/variable_rows.h"
#include "view/screens/answer.h"
#include "view/screens/why.h"

static bool find_causes(struct player *player, struct causes *causes)
{
    const struct scene scene = player_scene(player);
    struct subject_of_why subject;
    if (!why_subject(&scene, &subject))
        return false;
    causes_of(scene.trace, subject, causes);
    return true;
}

/* It opens at the first row that can be asked about in its turn. */
static void open_answer(struct player *player)
{
    const struct scene scene = player_scene(player);
    struct answer answer = answer_at(&scene);
    player_open(player, OVERLAY_WHY);
    for (size_t i = answer.rows.count; i-- > 0;) {
        if (answer.rows.items[i].leads_to.kind != ASKS_ORDER)
            player->view.choice = i;
    }
    answer_free(&answer);
}

void exploring_ask_why(struct player *player, enum action action)
{
    (void)action;
    struct causes causes;
    const struct scene scene = player_scene(player);
    player->view.question = question_at(&scene);
    if (player->view.question.kind != ASKS_ORDER)
        open_answer(player);
    else if (find_causes(player, &causes))
        player_open(player, OVERLAY_WHY);
    else
        player_tell(player, N_("Nothing has run yet. Press Space first."));
}

void exploring_show(struct player *player, enum sight sight)
{
    static const unsigned panes[SIGHT_COUNT] = { [SIGHT_VARIABLES] = 1U << PANE_VARIABLES,
                                                 [SIGHT_PROMISES] = 1U << PANE_PROMISES,
                                                 [SIGHT_ENGINE] = 1U << PANE_ENGINE };
    struct view *view = &player->view;
    view->timeline = sight == SIGHT_TIMELINE;
    view->calls = sight == SIGHT_CALLS;
    view->asked |= panes[sight];
    if (sight != SIGHT_WHY)
        return;
    player_settle(player);
    view->overlay = OVERLAY_NONE;
    exploring_ask_why(player, ACTION_WHY);
    buf_truncate(&player->message, 0);
}

static void press_in_answer(struct player *player, enum action action)
{
    const struct scene scene = player_scene(player);
    struct answer answer = answer_at(&scene);
    const bool stays = player_choose(player, action, MAX(answer.rows.count, 1));
    const struct answer_row *row =
        answer.rows.count ? &answer.rows.items[player->view.choice] : NULL;
    if (!stays && row && action == ACTION_CONFIRM) {
        player->view.focus = PANE_COUNT;
        player->view.zoomed = false;
        player_go(player, row->step);
    } else if (!stays && row && action == ACTION_WHY && row->leads_to.kind != ASKS_ORDER) {
        player->view.question = row->leads_to;
        open_answer(player);
    } else if (action == ACTION_CALLS) {
        exploring_show_calls(player, true);
    }
    answer_free(&answer);
}

void exploring_press_in_why(struct player *player, int key)
{
    if (keys_action(key) == ACTION_VARIABLES) {
        player_open(player, OVERLAY_NONE);
        player->view.focus = PANE_COUNT;
        exploring_toggle_variables(player);
        return;
    }
    if (player->view.question.kind != ASKS_ORDER) {
        press_in_answer(player, keys_action(key));
        return;
    }
    struct causes causes = { .count = 1 };
    find_causes(player, &causes);
    if (!player_choose(player, keys_action(key), causes.count) &&
        keys_action(key) == ACTION_CONFIRM)
        player_go(player, causes.links[player->view.choice].step);
}

void exploring_toggle_pane(struct player *player, enum pane pane)
{
    player->view.asked ^= pane_bit(pane);
    player->view.calls = false;
    moving_change_focus(player, ACTION_LET_GO);
}

/* The first press brings the variables up, with the focus. The second puts them away. */
void exploring_toggle_variables(struct player *player)
{
    struct view *view = &player->view;
    if (view->focus == PANE_VARIABLES) {
        view->asked &= ~pane_bit(PANE_VARIABLES);
        moving_focus(player, view->calls ? PANE_CALLS : PANE_COUNT);
        return;
    }
    view->timeline = view->zoomed = false;
    view->asked |= pane_bit(PANE_VARIABLES);
    moving_focus(player, PANE_VARIABLES);
}

void exploring_show_calls(struct player *player, bool shown)
{
    moving_change_focus(player, ACTION_LET_GO);
    player->view.calls = shown;
    moving_focus(player, shown ? PANE_CALLS : PANE_COUNT);
}

bool exploring_open_object(struct player *player)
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

void exploring_switch_host(struct player *player, enum action action)
{
    (void)action;
    if (player->playback.program->format == FORMAT_PAGE) {
        player_tell(player, N_("A page runs only in the browser."));
        return;
    }
    const struct scenario *own = &player->playback.scenario;
    const struct scenario scenario =
        scenario_on_host(own, (enum host_kind)((own->host + 1) % HOST_COUNT));
    const size_t callback = player_callback(player);
    player->view.clue = NULL;
    player->view.focus = PANE_COUNT;
    say(&player->message, N_("Now on {what}, at about the same place."),
        (struct blanks){ .what = host_name(scenario.host) });
    player->view.zoomed = false;
    player_replay(player, scenario, false);
    player_go_to_callback(player, callback, false);
}
