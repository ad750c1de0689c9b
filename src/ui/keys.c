#include "ui/keys.h"

#include "ui/commands/commands.h"
#include "ui/keyboard.h"

static void run_or_return(struct player *player, enum action action)
{
    if (panes_open_object(player))
        return;
    if (player->in_quiz)
        player->request = REQUEST_RETURN;
    else if (player_offers_higher_limit(player))
        limit_raise(player);
    else if (player_offers_next(player))
        slides_follow_run(player);
    else
        move_jump(player, action);
}

/* These keys reach beyond the run, so it is the player's caller that carries them out. */
static void ask_caller(struct player *player, enum action action)
{
    if (action == ACTION_QUIT) {
        player->request = REQUEST_QUIT;
    } else if (action == ACTION_TOUR && player->tour) {
        player->request = REQUEST_TOUR;
    } else if (action == ACTION_TOUR) {
        player_tell(player, N_("This program has no tour."));
    } else if (player->in_quiz) {
        player->playing = false;
    } else if (action == ACTION_SAVE) {
        prompt_open(player, OVERLAY_ASK_FILE);
    } else {
        player->playing = false;
        player->request = action == ACTION_EDIT ? REQUEST_EDIT : REQUEST_RELOAD;
    }
}

static void focus_or_return(struct player *player, enum action action)
{
    const bool holds_nothing = player->view.focus == PANE_COUNT && !player->view.timeline;
    if (action == ACTION_LET_GO && player->is_paste && holds_nothing)
        player->request = REQUEST_RETURN;
    else
        panes_change_focus(player, action);
}

#define AS_BINDING(name, command, group, label, help, ...) \
    [ACTION_##name] = { { __VA_ARGS__ }, command },

const struct binding key_bindings[ACTION_COUNT] = { ACTIONS(AS_BINDING) };

/* These take the keys as actions. A prompt takes them as they were typed. */
static void (*const overlays[OVERLAY_ASK_REPLACE])(struct player *player, enum action action) = {
    [OVERLAY_HELP] = help_act,     [OVERLAY_GLOSSARY] = help_act,
    [OVERLAY_SLIDES] = slides_act, [OVERLAY_CLICKS] = click_choose,
    [OVERLAY_WHY] = ask_choose,    [OVERLAY_FILES] = search_choose_file,
};

static bool is_for_saving(enum overlay overlay)
{
    return overlay == OVERLAY_ASK_FILE || overlay == OVERLAY_ASK_REPLACE;
}

static void leave_for(struct player *player, enum request request)
{
    if (player->in_quiz) {
        player_tell(player, N_("The program cannot be changed during a quiz."));
        return;
    }
    if (player->view.overlay != OVERLAY_SLIDES)
        player_open(player, OVERLAY_NONE);
    player->request = request;
}

enum action keys_action(int key)
{
    for (enum action action = 0; key && action < ACTION_COUNT; action++) {
        for (size_t k = 0; k < KEYS_PER_BINDING; k++) {
            if (key_bindings[action].keys[k] == key)
                return action;
        }
    }
    return ACTION_NONE;
}

/* q quits unless it is being typed as text, and ? explains the words of the why. */
static bool overlay_takes(enum overlay overlay, enum action action)
{
    const bool passes = action == ACTION_QUIT || (action == ACTION_HELP && overlay == OVERLAY_WHY);
    return overlay != OVERLAY_NONE && (overlay_takes_text(overlay) || !passes);
}

bool keys_suit_a_tour(int key)
{
    const enum action action = keys_action(key);
    return action != ACTION_NONE && action != ACTION_AUTOPLAY &&
           key_bindings[action].act != ask_caller;
}

/* Any key closes an overlay, so one that a tour may not press counts as Esc there. */
static void note_press(struct player *player, int key)
{
    const enum overlay overlay = player->view.overlay;
    const bool is_typed = overlay_takes_text(overlay) || overlay == OVERLAY_ASK_STEP;
    if (overlay == OVERLAY_SLIDES || is_for_saving(overlay) || key == PRESS_SAVED)
        return;
    if (is_typed || keys_suit_a_tour(key))
        vec_push(&player->pressed, key);
    else if (overlay_takes(overlay, keys_action(key)))
        vec_push(&player->pressed, PRESS_ESCAPE);
}

void keys_press(struct player *player, int key)
{
    assert(key != PRESS_NONE && key != PRESS_RESIZE);
    const enum overlay overlay = player->view.overlay;
    const enum action action = keys_action(key);
    player_interrupt(player);
    note_press(player, key);
    if (key == PRESS_SAVED || (key == PRESS_PASTE && !overlay_takes_text(overlay))) {
        leave_for(player, key == PRESS_SAVED ? REQUEST_RELOAD : REQUEST_PASTE);
    } else if (!overlay_takes(overlay, action)) {
        if (action != ACTION_NONE && !(player->twin && pair_intercept(player, action)))
            key_bindings[action].act(player, action);
    } else if (overlay < COUNT_OF(overlays)) {
        overlays[overlay](player, action);
    } else {
        (is_for_saving(overlay) ? save_press : prompt_press)(player, key);
    }
}
