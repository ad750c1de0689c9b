#include "ui/exploring.h"

#include "explain/narrate.h"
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

/* `sought` is a number of callbacks: the move ends when that many have run. */
static bool seek_callback(struct player *player, size_t *found)
{
    const struct trace *trace = &player->playback.trace;
    *found = 0;
    if (player->sought == 0)
        return true;
    const bool ended = player->sought <= trace->callbacks.count &&
                       trace_callback(trace, player->sought)->end != STILL_THERE;
    *found = ended ? trace_callback(trace, player->sought)->end : trace->steps.count - 1;
    return ended || trace->finished;
}

static void replay_nearby(struct player *player, struct scenario scenario)
{
    const struct trace *trace = &player->playback.trace;
    const bool at_end = trace_step_event(trace, player->step)->kind == EVENT_FINISH;
    const size_t callback = at_end ? SIZE_MAX : trace->steps.items[player->step].callback;
    player_replay(player, scenario);
    player_seek(player, seek_callback, callback, false);
}

/* Later choices and clicks were made in a future that the other branch does not have. */
static struct scenario with_other_branch(const struct playback *playback, const struct event *race)
{
    const struct trace *trace = &playback->trace;
    struct scenario scenario = scenario_copy(&playback->scenario);
    scenario.races.count = 0;
    vec_each (const uint32_t, moment, &trace->by_kind[EVENT_CHOICE]) {
        const struct event *choice = &trace->events.items[*moment];
        if (choice <= race && (choice->number != 0) != (choice == race))
            vec_push(&scenario.races, race_key_of(choice));
    }
    scenario_drop_inputs_from(
        &scenario, world_step_showing(trace, (uint32_t)(race - trace->events.items)) + 1);
    return scenario;
}

void exploring_take_other_branch(struct player *player, int key)
{
    (void)key;
    const struct trace *trace = &player->playback.trace;
    const struct event *race = world_race_ahead(trace, player->step);
    if (!race)
        race = world_race_ahead(trace, world_previous_rest(trace, player->step));
    if (!race) {
        player_tell(player, N_("There is no race here: a real run could not go another way."));
        return;
    }
    player_tell(player, N_("Now "));
    narrate_race(race_key_of(race), !race->number, &player->message);
    replay_nearby(player, with_other_branch(&player->playback, race));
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
    replay_nearby(player, scenario);
}
