#include "ui/tour_player.h"

#include "ui/commands/commands.h"
#include "ui/keyboard.h"
#include "ui/keys.h"

bool tour_player_next(struct player *player)
{
    const struct tour *tour = player->tour;
    if (player->cue + 1 == tour->cues.count)
        return false;
    const struct cue *cue = &tour->cues.items[++player->cue];
    const struct transition transition = player->transition;
    if (cue->key != PRESS_NONE)
        keys_press(player, cue->key);
    /* Any key ends motion, but a vote follows the press before it at once. */
    if (cue->starts_vote)
        player->transition = transition;
    /* If a prompt has closed early, the letters that were meant for it must not quit or edit. */
    player->request = REQUEST_NONE;
    return !tour_cue_joins_next(tour, player->cue) || tour_player_next(player);
}

bool tour_player_catch_up(struct player *player)
{
    const size_t from = player->cue;
    while (player->cue < player->sought_cue && !player->goal &&
           !(player->twin && player->twin->goal) && player->view.overlay != OVERLAY_SLIDES &&
           tour_player_next(player))
        player_end_motion(player);
    return player->cue != from;
}

void tour_player_seek(struct player *player, size_t cue)
{
    player_restart(player);
    ask_show_preset(player, player->start.preset);
    player->cue = 0;
    player->is_touring = player->tour != NULL;
    player->sought_cue = player->tour ? cue : 0;
    tour_player_catch_up(player);
}

static void go_back(struct player *player)
{
    size_t cue = player->cue - 1;
    while (tour_cue_joins_next(player->tour, cue))
        cue--;
    tour_player_seek(player, cue);
}

/* A tour that has ended leads to what follows the example, wherever its run has got to. */
static void go_on(struct player *player)
{
    if (player->goal || tour_player_next(player) || slides_follow_run(player))
        return;
    player->is_touring = false;
    player_tell(player, N_("That was the tour. The keys are yours now."));
}

/* These change nothing that a tour's sentences could be about. */
static bool stays_in_tour(enum action action)
{
    return action == ACTION_NONE || action == ACTION_RELOAD || action == ACTION_EDIT ||
           action == ACTION_FASTER || action == ACTION_SLOWER;
}

static void press_in_tour(struct player *player, int key)
{
    const enum action action = keys_action(key);
    player->sought_cue = 0;
    if (action == ACTION_NEXT) {
        go_on(player);
    } else if (action == ACTION_PREVIOUS) {
        (player->cue ? go_back : slides_precede_run)(player);
    } else if (action == ACTION_LET_GO) {
        player->is_touring = false;
        player_interrupt(player);
    } else if ((action != ACTION_NONE && action != ACTION_POINT) || key >= PRESS_PASTE) {
        const int speed = player->speed;
        player->is_touring = stays_in_tour(action);
        keys_press(player, key);
        player->start.speed += player->speed - speed;
    }
}

void tour_player_press(struct player *player, int key)
{
    const bool is_in_tour = player->is_touring && player->view.overlay != OVERLAY_SLIDES;
    (is_in_tour ? press_in_tour : keys_press)(player, key);
    if (player->request == REQUEST_TOUR) {
        tour_player_seek(player, player->cue);
        player->request = REQUEST_NONE;
    }
}
