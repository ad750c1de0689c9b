/* A click made on screen: choosing the element, and replaying the run with the click in it. */
#include "ui/commands/commands.h"
#include "view/screens/parts.h"

static struct click_targets targets_now(const struct player *player)
{
    return click_targets_at(&player->playback.trace, player_main_event(player));
}

void click_begin(struct player *player, enum action action)
{
    if (player->playback.scenario.host != HOST_BROWSER)
        input_ask(player, action);
    else if (targets_now(player).count == 0)
        player_tell(player, N_("Nothing listens for a click at this step."));
    else
        player_open(player, OVERLAY_CLICKS);
}

void click_element(struct player *player, const char *target)
{
    struct input input = { .kind = INPUT_CLICK };
    snprintf(input.selector, sizeof(input.selector), "%s", target);
    input_send(player, input);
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
