/* The key that takes a run the other way at its nearest race. */
#include "explain/assumptions.h"
#include "explain/narrate.h"
#include "ui/commands/commands.h"

/* The callback during or after which a race was decided. Its effect shows in the next. */
static size_t callback_of(const struct playback *run, size_t choice)
{
    return run_callbacks(run, MAX(run_step_showing(run, EVENT_CHOICE, choice), 1) - 1);
}

/* How many races have been decided by the time that the callback after this one begins. */
static size_t choices_through(const struct playback *run, size_t callback)
{
    return callback < run_callback_count(run)
               ? run_seen(run, EVENT_CHOICE, run_begin(run, callback + 1))
               : run_count(run, EVENT_CHOICE);
}

/* Finds the callback of the nearest race, as far as the trace goes. False when it has none. */
static bool find_nearest(const struct player *player, size_t *callback)
{
    const struct playback *run = &player->playback;
    const size_t here = run_callbacks(run, player->step);
    const size_t behind = choices_through(run, here);
    const bool any_ahead = behind < run_count(run, EVENT_CHOICE);
    if (behind)
        *callback = callback_of(run, behind - 1);
    if (any_ahead && (!behind || callback_of(run, behind) - here < here - *callback))
        *callback = callback_of(run, behind);
    return behind || any_ahead;
}

/* A race ahead may be nearer than the one behind, so the run is read that far ahead. */
static bool knows_nearest(struct player *player, size_t *found)
{
    const struct playback *run = &player->playback;
    const size_t here = run_callbacks(run, player->step);
    size_t callback = 0;
    *found = player->step;
    return run->trace.finished ||
           (find_nearest(player, &callback) &&
            run_callback_count(run) > MAX(callback + callback, here + here) - callback);
}

/*
 * Several races may follow one callback. Each press flips the last that still goes the usual way.
 * So repeated presses go through every combination, and end at the usual run.
 */
static size_t race_to_turn(const struct playback *run, size_t callback)
{
    size_t index = choices_through(run, callback) - 1;
    while (run_nth(run, EVENT_CHOICE, index).event->number && index > 0 &&
           callback_of(run, index - 1) == callback)
        index--;
    return index;
}

/* The run changes at this race, so later choices and clicks are dropped. */
static struct scenario with_other_branch(const struct playback *run, size_t race)
{
    struct scenario scenario = scenario_copy(&run->scenario);
    scenario.races.count = 0;
    for (size_t i = 0; i <= race; i++) {
        const struct event *choice = run_nth(run, EVENT_CHOICE, i).event;
        if ((choice->number != 0) != (i == race))
            vec_push(&scenario.races, race_key_of(choice));
    }
    scenario_drop_inputs_from(&scenario, run_step_showing(run, EVENT_CHOICE, race) + 1);
    return scenario;
}

static void replay_to(struct player *player, struct scenario scenario, size_t callback)
{
    player_replay(player, scenario, true);
    player_go_to_callback(player, callback, false);
}

static void take_next_seed(struct player *player)
{
    struct scenario scenario = scenario_copy(&player->playback.scenario);
    scenario.seed++;
    scenario_drop_inputs_from(&scenario, 1);
    say(&player->message, N_("Now Math.random() gives other numbers, as with --seed {n}."),
        .n = (int64_t)scenario.seed);
    replay_to(player, scenario, player_callback(player));
}

/* Another speed changes the whole run, so all choices and clicks are dropped. */
static void take_cpu(struct player *player, double factor)
{
    struct scenario scenario = scenario_without_choices(&player->playback.scenario);
    scenario.cpu_factor = factor;
    player_tell(player, N_("Now "));
    assumptions_say_cpu(factor, &player->message);
    buf_printf(&player->message, " (--cpu %g)", factor);
    replay_to(player, scenario, player_callback(player));
}

static void turn_nearest(struct player *player)
{
    const struct playback *run = &player->playback;
    bool noted[RULE_COUNT] = { false };
    const bool has_usual_cpu = player->playback.scenario.cpu_factor == 1;
    size_t callback = 0;
    if (!find_nearest(player, &callback)) {
        playback_find_notes(&player->playback, noted);
        if (noted[RULE_RANDOM])
            take_next_seed(player);
        else if (!has_usual_cpu)
            take_cpu(player, 1);
        else
            player_tell(player, N_("This run meets no race, so there is no other way to take."));
        return;
    }
    const size_t index = race_to_turn(run, callback);
    const struct run_event met = run_nth(run, EVENT_CHOICE, index);
    const struct event *race = met.event;
    if (rule_is_cpu_race(race->rule)) {
        const double other = race->rule == RULE_SLOW_CPU ? CPU_RANGE : 1.0 / CPU_RANGE;
        take_cpu(player, has_usual_cpu ? other : 1);
        return;
    }
    player_tell(player, N_("Now "));
    narrate_choice(&met.thread->trace, race, !race->number, &player->message);
    /* From just past a race, the user stays to see what has run instead. */
    const bool just_past = run_callbacks(run, player->step) == callback + 1;
    replay_to(player, with_other_branch(run, index),
              just_past ? player_callback(player) : callback);
}

void race_take_other_way(struct player *player, enum action action UNUSED)
{
    player_await(player, knows_nearest, turn_nearest);
}
