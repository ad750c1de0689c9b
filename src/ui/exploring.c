#include "ui/exploring.h"

#include "explain/words.h"
#include "ui/terminal.h"
#include "view/why.h"

static bool find_causes(const struct player *player, struct causes *causes)
{
    const struct scene scene = scene_at(&player->playback, player->step, &player->view);
    struct subject_of_why subject;
    if (!why_subject(&scene, &subject))
        return false;
    causes_of(scene.trace, subject, causes);
    return true;
}

void exploring_ask_why(struct player *player, int key)
{
    (void)key;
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
    if (!player_choose(player, key, causes.count) && key == '\n')
        player_go(player, causes.links[player->view.choice].step);
}

void exploring_switch_host(struct player *player, int key)
{
    (void)key;
    if (player->playback.program->format == FORMAT_PAGE) {
        player_tell(player, N_("A page runs only in the browser."));
        return;
    }
    struct scenario scenario = scenario_copy(&player->playback.scenario);
    scenario.host = (enum host_kind)((scenario.host + 1) % HOST_COUNT);
    scenario.races.count = 0;
    scenario_drop_inputs_from(&scenario, 1);
    player->view.clue = NULL;
    player->view.focus = PANE_COUNT;
    say(&player->message, N_("Now on {what}, at about the same place."),
        (struct blanks){ .what = host_name(scenario.host) });
    player_replay_to(player, scenario, player_callback(player));
}
