#include "ui/commands/click.h"

#include "explain/words.h"
#include "view/screens/choosers.h"

static struct click_targets targets_now(const struct player *player)
{
    const struct trace *trace = &player->playback.trace;
    return click_targets_at(trace, trace->steps.items[player->step].event);
}

void click_begin(struct player *player, enum action action)
{
    (void)action;

    if (player->playback.scenario.host != HOST_BROWSER) {
        player_tell(player, N_("Only a page can be clicked: try --host browser."));
    } else if (targets_now(player).count == 0) {
        player_tell(player, N_("Nothing listens for a click at this step."));
    } else {
        player_open(player, OVERLAY_CLICKS);
    }
}

/* The run changes from here on, so clicks that were made at later steps are dropped. */
void click_element(struct player *player, const char *target)
{
    struct input input = { .kind = INPUT_CLICK, .after_steps = player->step + 1 };
    snprintf(input.selector, sizeof(input.selector), "%s", target);
    struct scenario scenario = scenario_copy(&player->playback.scenario);
    scenario_drop_inputs_from(&scenario, input.after_steps);
    vec_push(&scenario.inputs, input);
    player_replay(player, scenario, true);
    player_go(player, input.after_steps);
}

void click_choose(struct player *player, enum action action)
{
    const struct trace *trace = &player->playback.trace;
    const struct click_targets targets = targets_now(player);
    const bool clicks = action == ACTION_CONFIRM || action == ACTION_NEXT || action == ACTION_CLICK;
    if (!player_choose(player, action, targets.count) && clicks) {
        const struct label *listener = trace_label(trace, targets.labels[player->view.choice]);
        click_element(player, trace_text(trace, listener->target));
    }
}
