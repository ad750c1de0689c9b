/* Going on with a run that was stopped for its time or its length. */
#include "ui/commands/commands.h"

enum {
    MORE_SECONDS = 10, /* times as many */
    MORE_STEPS = 2,    /* a smaller factor, because each step takes memory */
};

void limit_raise(struct player *player)
{
    const struct playback *run = &player->playback;
    const bool was_in_callback = trace_finish(&run->trace)->rule == RULE_TIME_LIMIT;
    const size_t callback = run_callback_count(run) + !was_in_callback;
    const size_t last_step = player->step - 1;
    struct scenario scenario = scenario_copy(&player->playback.scenario);
    struct limits *limits = &scenario.limits;
    if (was_in_callback) {
        limits->seconds = MIN(limits->seconds * MORE_SECONDS, INT32_MAX);
    } else {
        limits->steps = MAX(limits->steps, run_step_count(run) * MORE_STEPS);
        limits->steps_wanted = UINT64_MAX;
    }
    player_replay(player, scenario, true);
    player_go(player, MIN(last_step, run_step_count(run) - 1));
    player_go_to_callback(player, callback, false);
}
