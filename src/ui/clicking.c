#include "ui/clicking.h"

#include "explain/words.h"

#include "view/clicks.h"

static struct click_targets targets_now(const struct player *player)
{
    const struct trace *trace = &player->playback.trace;
    return click_targets_at(trace, trace->steps.items[player->step].event);
}

void clicking_begin(struct player *player, int key)
{
    (void)key;

    if (player->playback.scenario.host != HOST_BROWSER) {
        player_tell(player, N_("Only a page can be clicked: try --host browser."));
    } else if (targets_now(player).count == 0) {
        player_tell(player, N_("Nothing listens for a click at this step."));
    } else {
        player_open(player, OVERLAY_CLICKS);
    }
}

/* Clicks that were made at later steps belong to a future that this one replaces. */
static void click(struct player *player, uint32_t label)
{
    const struct trace *trace = &player->playback.trace;
    struct input input = { .kind = INPUT_CLICK, .after_steps = player->step + 1 };
    snprintf(input.selector, sizeof(input.selector), "%s",
             trace_text(trace, trace_label(trace, label)->target));
    struct scenario scenario = scenario_copy(&player->playback.scenario);
    scenario_drop_inputs_from(&scenario, input.after_steps);
    vec_push(&scenario.inputs, input);
    player_replay(player, scenario);
    player_go(player, input.after_steps);
}

void clicking_press(struct player *player, int key)
{
    const struct click_targets targets = targets_now(player);
    if (!player_choose(player, key, targets.count) && (key == '\n' || key == ' ' || key == 'c'))
        click(player, targets.labels[player->view.choice]);
}
