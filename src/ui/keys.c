#include "ui/keys.h"

#include "explain/words.h"
#include "ui/commands/ask.h"
#include "ui/commands/click.h"
#include "ui/commands/follow.h"
#include "ui/commands/help.h"
#include "ui/commands/limit.h"
#include "ui/commands/mouse.h"
#include "ui/commands/move.h"
#include "ui/commands/pair.h"
#include "ui/commands/panes.h"
#include "ui/commands/prompt.h"
#include "ui/commands/race.h"
#include "ui/commands/save.h"
#include "ui/commands/search.h"
#include "ui/keyboard.h"

#include <assert.h>

static void run_or_return(struct player *player, enum action action)
{
    if (panes_open_object(player))
        return;
    if (player->in_quiz)
        player->request = REQUEST_RETURN;
    else if (player_offers_higher_limit(player))
        limit_raise(player);
    else if (player_offers_next(player))
        player->request = REQUEST_NEXT_LESSON;
    else
        move_jump(player, action);
}

static void change_file(struct player *player, enum action action)
{
    player->playing = false;
    if (player->in_quiz)
        return;
    if (action == ACTION_SAVE)
        save_begin(player);
    else
        player->request = action == ACTION_EDIT ? REQUEST_EDIT : REQUEST_RELOAD;
}

static void focus_or_return(struct player *player, enum action action)
{
    const bool holds_nothing = player->view.focus == PANE_COUNT && !player->view.timeline;
    if (action == ACTION_LET_GO && player->is_paste && holds_nothing)
        player->request = REQUEST_RETURN;
    else
        panes_change_focus(player, action);
}

static void open_help(struct player *player, enum action action)
{
    (void)action;
    player->view.key_at = keys_help_at;
    help_open_glossary(player);
}

static void quit(struct player *player, enum action action)
{
    (void)action;
    player->request = REQUEST_QUIT;
}

static const struct binding bindings[] = {
    { { ' ', PRESS_RIGHT, PRESS_PAGE_DOWN },
      ACTION_NEXT,
      move_next,
      { KEYS_MOVING, "Space → PgDn", N_("next callback") } },
    { { PRESS_LEFT, PRESS_BACKSPACE, PRESS_PAGE_UP },
      ACTION_PREVIOUS,
      move_to,
      { KEYS_MOVING, "← Bksp PgUp", N_("previous callback") } },
    { { PRESS_DOWN }, ACTION_STEP_ON, move_to, { KEYS_MOVING, "↓", N_("one small step on") } },
    { { PRESS_UP }, ACTION_STEP_BACK, move_to, { KEYS_MOVING, "↑", N_("one small step back") } },
    { { PRESS_HOME }, ACTION_TO_START, move_to, { KEYS_MOVING, "Home", N_("to the start") } },
    { { PRESS_END }, ACTION_TO_END, move_to, { KEYS_MOVING, "End", N_("to the end") } },
    { { 'n' }, ACTION_TO_OUTPUT, move_jump, { KEYS_MOVING, "n", N_("to the next output") } },
    { { 'm' }, ACTION_TO_MACROTASK, move_jump, { KEYS_MOVING, "m", N_("to the next macrotask") } },
    { { 'f' }, ACTION_FOLLOW, follow_call, { KEYS_MOVING, "f", N_("past this call's await") } },
    { { 'u' }, ACTION_TO_OWN_CODE, move_jump, { KEYS_MOVING, "u", N_("to code of your own") } },
    { { 'g' },
      ACTION_ASK_STEP,
      prompt_begin,
      { KEYS_MOVING, "g", N_("to a step, by its number") } },
    { { 'b' },
      ACTION_ASK_LINE,
      prompt_begin,
      { KEYS_MOVING, "b", N_("set or clear a breakpoint") } },
    { { '\n' },
      ACTION_CONFIRM,
      run_or_return,
      { KEYS_MOVING, "Enter", N_("run to a breakpoint") } },

    { { 'a' }, ACTION_AUTOPLAY, move_toggle_autoplay, { KEYS_PRESENTING, "a", N_("autoplay") } },
    { { '+', '=' }, ACTION_FASTER, move_change_pace, { KEYS_PRESENTING, "+", N_("faster") } },
    { { '-' }, ACTION_SLOWER, move_change_pace, { KEYS_PRESENTING, "-", N_("slower") } },
    { { 'x' },
      ACTION_VOTE,
      move_toggle_vote,
      { KEYS_PRESENTING, "x", N_("vote on what runs next") } },
    { { 's' }, ACTION_PAIR, pair_begin, { KEYS_PRESENTING, "s", N_("two hosts side by side") } },
    { { 'z' }, ACTION_ZOOM, panes_zoom, { KEYS_PRESENTING, "z", N_("zoom the pane") } },
    { { 'q' }, ACTION_QUIT, quit, { KEYS_PRESENTING, "q", N_("quit") } },

    { { 'w' }, ACTION_WHY, ask_why, { KEYS_ASKING, "w", N_("why?") } },
    { { 'd' }, ACTION_ENGINE, panes_toggle, { KEYS_ASKING, "d", N_("what the engine does") } },
    { { 'v' }, ACTION_VARIABLES, panes_toggle, { KEYS_ASKING, "v", N_("the variables") } },
    { { 'p' }, ACTION_PROMISES, panes_toggle, { KEYS_ASKING, "p", N_("the promises") } },
    { { 'l' }, ACTION_CALLS, panes_toggle, { KEYS_ASKING, "l", N_("the async calls") } },
    { { 't' }, ACTION_TIMELINE, panes_toggle, { KEYS_ASKING, "t", N_("the timeline") } },
    { { 'F' }, ACTION_FILES, search_list_files, { KEYS_ASKING, "F", N_("the files") } },
    { { '/' }, ACTION_FIND, prompt_begin, { KEYS_ASKING, "/", N_("search") } },
    { { '\t' },
      ACTION_FOCUS_NEXT,
      focus_or_return,
      { KEYS_ASKING, "Tab", N_("focus the next pane") } },
    { { PRESS_BACK_TAB }, ACTION_FOCUS_PREVIOUS, focus_or_return, { 0 } },
    { { 'j' }, ACTION_ITEM_DOWN, panes_scroll, { KEYS_ASKING, "j k", N_("select an item") } },
    { { 'k' }, ACTION_ITEM_UP, panes_scroll, { 0 } },
    { { 'J' }, ACTION_PAGE_DOWN, panes_scroll, { KEYS_ASKING, "J K", N_("scroll by ten items") } },
    { { 'K' }, ACTION_PAGE_UP, panes_scroll, { 0 } },
    { { PRESS_CLICK },
      ACTION_POINT,
      mouse_act,
      { KEYS_ASKING, N_("mouse"), N_("select what is under it") } },
    { { PRESS_WHEEL_DOWN }, ACTION_WHEEL_DOWN, mouse_act, { 0 } },
    { { PRESS_WHEEL_UP }, ACTION_WHEEL_UP, mouse_act, { 0 } },
    { { PRESS_ESCAPE },
      ACTION_LET_GO,
      focus_or_return,
      { KEYS_ASKING, "Esc", N_("let go of the pane") } },
    { { '?' }, ACTION_HELP, open_help, { KEYS_ASKING, "?", N_("the words, then the keys") } },

    { { 'o' },
      ACTION_OTHER_WAY,
      race_take_other_way,
      { KEYS_CHANGING, "o", N_("the other way of a race") } },
    { { 'h' }, ACTION_NEXT_HOST, pair_switch_host, { KEYS_CHANGING, "h", N_("the next host") } },
    { { 'c' }, ACTION_CLICK, click_begin, { KEYS_CHANGING, "c", N_("click an element now") } },
    { { 'e' }, ACTION_EDIT, change_file, { KEYS_CHANGING, "e", N_("edit the program") } },
    { { 'r' }, ACTION_RELOAD, change_file, { KEYS_CHANGING, "r", N_("reload it") } },
    { { 'S' }, ACTION_SAVE, change_file, { KEYS_CHANGING, "S", N_("save it under a name") } },
};

/* An open overlay takes the keys, either as actions or as they were typed. */
static const struct {
    void (*act)(struct player *player, enum action action);
    void (*press)(struct player *player, int key);
} overlays[] = {
    [OVERLAY_HELP] = { .act = help_act },           [OVERLAY_GLOSSARY] = { .act = help_act },
    [OVERLAY_INTRO] = { .act = help_act },          [OVERLAY_CLICKS] = { .act = click_choose },
    [OVERLAY_WHY] = { .act = ask_choose },          [OVERLAY_FILES] = { .act = search_choose_file },
    [OVERLAY_ASK_FILE] = { .press = save_press },   [OVERLAY_ASK_REPLACE] = { .press = save_press },
    [OVERLAY_ASK_TEXT] = { .press = prompt_press }, [OVERLAY_ASK_LINE] = { .press = prompt_press },
    [OVERLAY_ASK_STEP] = { .press = prompt_press },
};

const struct binding *keys_binding_at(size_t index)
{
    return index < COUNT_OF(bindings) ? &bindings[index] : NULL;
}

const struct key_help *keys_help_at(size_t index)
{
    return index < COUNT_OF(bindings) ? &bindings[index].help : NULL;
}

static void leave_for(struct player *player, enum request request)
{
    if (player->in_quiz) {
        player_tell(player, N_("The program cannot be changed during a quiz."));
        return;
    }
    player_open(player, OVERLAY_NONE);
    player->request = request;
}

static const struct binding *binding_for(int key)
{
    for (size_t i = 0; key && i < COUNT_OF(bindings); i++) {
        for (size_t k = 0; k < KEYS_PER_BINDING; k++) {
            if (bindings[i].keys[k] == key)
                return &bindings[i];
        }
    }
    return NULL;
}

enum action keys_action(int key)
{
    const struct binding *binding = binding_for(key);
    return binding ? binding->action : ACTION_NONE;
}

/* q quits unless it is being typed as text, and ? explains the words of the why. */
static bool overlay_takes(enum overlay overlay, enum action action)
{
    const bool passes = action == ACTION_QUIT || (action == ACTION_HELP && overlay == OVERLAY_WHY);
    return overlay != OVERLAY_NONE && (overlay_takes_text(overlay) || !passes);
}

void keys_press(struct player *player, int key)
{
    assert(key != PRESS_NONE && key != PRESS_RESIZE);
    const enum overlay overlay = player->view.overlay;
    const enum action action = keys_action(key);
    player_interrupt(player);
    if (key == PRESS_SAVED || (key == PRESS_PASTE && !overlay_takes_text(overlay))) {
        leave_for(player, key == PRESS_SAVED ? REQUEST_RELOAD : REQUEST_PASTE);
    } else if (!overlay_takes(overlay, action)) {
        if (action != ACTION_NONE && !(player->twin && pair_intercept(player, action)))
            binding_for(key)->act(player, action);
    } else if (overlays[overlay].act) {
        overlays[overlay].act(player, action);
    } else {
        overlays[overlay].press(player, key);
    }
}
