#include "ui/commands/slides.h"

#include "explain/captions.h"

bool slides_open(struct player *player, enum lesson_field side, size_t slide)
{
    struct deck *deck = &player->deck;
    deck_free(deck);
    caption_slides(player->playback.program, side, &deck->markdown);
    if (!deck->markdown.length)
        return false;
    player->playing = false;
    player->view.overlay = OVERLAY_SLIDES;
    player->deck_side = side;
    deck->shown = slide;
    return true;
}

bool slides_follow_run(struct player *player)
{
    if (slides_open(player, LESSON_AFTER, 0))
        return true;
    if (player->has_next)
        player->request = REQUEST_NEXT_LESSON;
    return player->has_next;
}

void slides_precede_run(struct player *player)
{
    if (!slides_open(player, LESSON_BEFORE, SIZE_MAX) && player->has_previous)
        player->request = REQUEST_PREVIOUS_LESSON;
}

static void leave(struct player *player, bool goes_on)
{
    if (player_slides_meet_run(player, goes_on))
        player->view.overlay = OVERLAY_NONE;
    else if (goes_on ? player->has_next : player->has_previous)
        player->request = goes_on ? REQUEST_NEXT_LESSON : REQUEST_PREVIOUS_LESSON;
}

void slides_act(struct player *player, enum action action)
{
    struct deck *deck = &player->deck;
    deck_fit(deck, player->size.cols, player->size.rows);
    const size_t last = deck->slides.count - 1;
    const bool goes_on = action == ACTION_NEXT || action == ACTION_STEP_ON;
    const bool goes_back = action == ACTION_PREVIOUS || action == ACTION_STEP_BACK;
    if (action == ACTION_CONFIRM || (goes_on && deck->shown == last) || (goes_back && !deck->shown))
        leave(player, !goes_back);
    else if (goes_on || goes_back)
        deck->shown = goes_on ? deck->shown + 1 : deck->shown - 1;
    else if (action == ACTION_TO_START || action == ACTION_TO_END)
        deck->shown = action == ACTION_TO_END ? last : 0;
    else if (action == ACTION_LET_GO && player->has_contents)
        player->request = REQUEST_RETURN;
    else if (action == ACTION_EDIT || action == ACTION_RELOAD)
        player->request = action == ACTION_EDIT ? REQUEST_EDIT : REQUEST_RELOAD;
}
