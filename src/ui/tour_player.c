#include "ui/tour_player.h"

#include "explain/words.h"
#include "ui/commands/ask.h"
#include "ui/commands/slides.h"
#include "ui/keyboard.h"
#include "ui/keys.h"
#include "ui/tour.h"

static bool press_next_key(struct player *player)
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
    /* Enter at the end of the run would ask for the next lesson. */
    player->request = REQUEST_NONE;
    return !tour_cue_runs_on(tour, player->cue) || press_next_key(player);
}

bool tour_player_next(struct player *player)
{
    player_settle(player);
    return press_next_key(player);
}

void tour_player_seek(struct player *player, size_t cue)
{
    player_restart(player);
    ask_show_preset(player, player->start.preset);
    player->cue = 0;
    player->is_touring = player->tour != NULL;
    player->view.longest_caption = player->tour ? player->tour->longest_sentence : NULL;
    player->view.has_votes = player->tour && player->tour->has_votes;
    while (player->tour && player->cue < cue && tour_player_next(player))
        continue;
    player_settle(player);
}

static void go_back(struct player *player)
{
    size_t cue = player->cue - 1;
    while (tour_cue_runs_on(player->tour, cue))
        cue--;
    tour_player_seek(player, cue);
}

/* A tour that has ended leads to what follows the example, wherever its run has got to. */
static void go_on(struct player *player)
{
    if (player->goal || press_next_key(player) || slides_follow_run(player))
        return;
    player->is_touring = false;
    player_tell(player, N_("That was the tour. The keys are yours now."));
}

void tour_player_press(struct player *player, int key)
{
    const enum action action = keys_action(key);
    const bool is_moved = player->is_touring && player->view.overlay != OVERLAY_SLIDES &&
                          action != ACTION_NONE && action != ACTION_POINT;
    if (is_moved && action == ACTION_NEXT) {
        go_on(player);
    } else if (is_moved && action == ACTION_PREVIOUS) {
        if (player->cue)
            go_back(player);
        else
            slides_precede_run(player);
    } else if (is_moved && action == ACTION_LET_GO) {
        player->is_touring = false;
        player_interrupt(player);
    } else if (is_moved || action != ACTION_NONE || !player->is_touring || key > PRESS_CLICK) {
        player->is_touring &= !is_moved;
        keys_press(player, key);
    }
    if (player->request == REQUEST_TOUR) {
        tour_player_seek(player, player->cue);
        player->request = REQUEST_NONE;
    }
}
