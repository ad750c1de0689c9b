#include "ui/exploring.h"

#include "explain/words.h"
#include "ui/keys.h"
#include "view/why.h"

static bool find_causes(struct player *player, struct causes *causes)
{
    const struct scene scene = player_scene(player);
    struct subject_of_why subject;
    if (!why_subject(&scene, &subject))
        return false;
    causes_of(scene.trace, subject, causes);
    return true;
}

void exploring_ask_why(struct player *player, enum action action)
{
    (void)action;
    struct causes causes;
    if (find_causes(player, &causes))
        player_open(player, OVERLAY_WHY);
    else
        player_tell(player, N_("Nothing has run yet. Press Space first."));
}

void exploring_press_in_why(struct player *player, int key)
{
    struct causes causes = { .count = 1 };
    find_causes(player, &causes);
    if (!player_choose(player, keys_action(key), causes.count) &&
        keys_action(key) == ACTION_CONFIRM)
        player_go(player, causes.links[player->view.choice].step);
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
