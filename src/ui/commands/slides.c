/* The slides before and after an example, and the way through a course with one key. */
#include "explain/captions.h"
#include "ui/commands/commands.h"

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

/* False if there is no lesson that way. */
static bool ask_for_lesson(struct player *player, bool goes_on)
{
    const bool exists = goes_on ? player->has_next : player->has_previous;
    if (exists)
        player->request = goes_on ? REQUEST_NEXT_LESSON : REQUEST_PREVIOUS_LESSON;
    return exists;
}

bool slides_follow_run(struct player *player)
{
    return slides_open(player, LESSON_AFTER, 0) || ask_for_lesson(player, true);
}

void slides_precede_run(struct player *player)
{
    if (!slides_open(player, LESSON_BEFORE, SIZE_MAX))
        ask_for_lesson(player, false);
}

void slides_act(struct player *player, enum action action)
{
    struct deck *deck = &player->deck;
    deck_fit(deck, player->size.cols, player->size.rows);
    const size_t last = deck->slides.count - 1;
    const bool goes_on = action == ACTION_NEXT || action == ACTION_STEP_ON;
    const bool goes_back = action == ACTION_PREVIOUS || action == ACTION_STEP_BACK;
    const bool leaves =
        action == ACTION_CONFIRM || (goes_on && deck->shown == last) || (goes_back && !deck->shown);
    if (leaves && player_slides_meet_run(player, !goes_back))
        player->view.overlay = OVERLAY_NONE;
    else if (leaves)
        ask_for_lesson(player, !goes_back);
    else if (goes_on || goes_back)
        deck->shown = goes_on ? deck->shown + 1 : deck->shown - 1;
    else if (action == ACTION_TO_START || action == ACTION_TO_END)
        deck->shown = action == ACTION_TO_END ? last : 0;
    else if (action == ACTION_LET_GO && player->has_contents)
        player->request = REQUEST_RETURN;
    else if (action == ACTION_EDIT || action == ACTION_RELOAD)
        player->request = action == ACTION_EDIT ? REQUEST_EDIT : REQUEST_RELOAD;
}
