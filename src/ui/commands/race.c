/* The key that takes a run the other way at its nearest race. */
#include "explain/assumptions.h"
#include "explain/narrate.h"
#include "ui/commands/commands.h"

/* The callback during or after which a race was decided. Its effect shows in the next. */
static size_t callback_of(const struct trace *trace, size_t choice)
{
    const size_t step = world_step_showing(trace, trace->by_kind[EVENT_CHOICE].items[choice]);
    return trace->steps.items[MAX(step, 1) - 1].callback;
}

/* How many races have been decided by the time that the callback after this one begins. */
static size_t choices_through(const struct trace *trace, size_t callback)
{
    if (callback >= trace->callbacks.count)
        return trace->by_kind[EVENT_CHOICE].count;
    const struct event *next = trace_callback_event(trace, callback + 1);
    return world_seen(trace, EVENT_CHOICE, index_of_event(trace, next));
}

/* Finds the callback of the nearest race, as far as the trace goes. False when it has none. */
static bool find_nearest(const struct player *player, size_t *callback)
{
    const struct trace *trace = &player->playback.trace;
    const size_t here = trace->steps.items[player->step].callback;
    const size_t behind = choices_through(trace, here);
    const bool any_ahead = behind < trace->by_kind[EVENT_CHOICE].count;
    if (behind)
        *callback = callback_of(trace, behind - 1);
    if (any_ahead && (!behind || callback_of(trace, behind) - here < here - *callback))
        *callback = callback_of(trace, behind);
    return behind || any_ahead;
}

/* A race ahead may be nearer than the one behind, so the run is read that far ahead. */
static bool knows_nearest(struct player *player, size_t *found)
{
    const struct trace *trace = &player->playback.trace;
    const size_t here = trace->steps.items[player->step].callback;
    size_t callback = 0;
    *found = player->step;
    return trace->finished ||
           (find_nearest(player, &callback) &&
            trace->callbacks.count > MAX(callback + callback, here + here) - callback);
}

/*
 * Several races may follow one callback. Each press flips the last that still goes the usual way.
 * So repeated presses go through every combination, and end at the usual run.
 */
static const struct event *race_to_turn(const struct trace *trace, size_t callback)
{
    size_t index = choices_through(trace, callback) - 1;
    while (trace_nth(trace, EVENT_CHOICE, index)->number && index > 0 &&
           callback_of(trace, index - 1) == callback)
        index--;
    return trace_nth(trace, EVENT_CHOICE, index);
}

/* The run changes at this race, so later choices and clicks are dropped. */
static struct scenario with_other_branch(const struct playback *playback, const struct event *race)
{
    const struct trace *trace = &playback->trace;
    struct scenario scenario = scenario_copy(&playback->scenario);
    scenario.races.count = 0;
    vec_each (const uint32_t, event_index, &trace->by_kind[EVENT_CHOICE]) {
        const struct event *choice = &trace->events.items[*event_index];
        if (choice <= race && (choice->number != 0) != (choice == race))
            vec_push(&scenario.races, race_key_of(choice));
    }
    scenario_drop_inputs_from(&scenario,
                              world_step_showing(trace, index_of_event(trace, race)) + 1);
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
    const struct trace *trace = &player->playback.trace;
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
    const struct event *race = race_to_turn(trace, callback);
    if (rule_is_cpu_race(race->rule)) {
        const double other = race->rule == RULE_SLOW_CPU ? CPU_RANGE : 1.0 / CPU_RANGE;
        take_cpu(player, has_usual_cpu ? other : 1);
        return;
    }
    player_tell(player, N_("Now "));
    narrate_choice(trace, race, !race->number, &player->message);
    /* From just past a race, the user stays to see what has run instead. */
    const bool just_past = trace->steps.items[player->step].callback == callback + 1;
    replay_to(player, with_other_branch(&player->playback, race),
              just_past ? player_callback(player) : callback);
}

void race_take_other_way(struct player *player, enum action action UNUSED)
{
    player_await(player, knows_nearest, turn_nearest);
}
