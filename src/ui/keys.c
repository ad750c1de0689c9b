#include "ui/keys.h"

#include "explain/words.h"
#include "ui/clicking.h"
#include "ui/exploring.h"
#include "ui/finding.h"
#include "ui/following.h"
#include "ui/keyboard.h"
#include "ui/moving.h"
#include "ui/overtime.h"
#include "ui/pairing.h"
#include "ui/pointing.h"
#include "ui/prompting.h"
#include "ui/racing.h"
#include "ui/reading.h"
#include "ui/saving.h"

#include <math.h>

enum {
    FASTEST = 4,
    SLOWEST = -2
};

/* In a vote, one press shows the answer, and the next runs it. */
static void next_callback(struct player *player, enum action action)
{
    (void)action;
    const bool at_end = player_callback(player) == SIZE_MAX;
    if (player->view.hides_next && !at_end)
        player->view.hides_next = false;
    else
        player_next(player);
}

static void move(struct player *player, enum action action)
{
    player->playing = false;
    if (action == ACTION_PREVIOUS && !player_steps_by_statement(player))
        player_go(player, world_previous_rest(&player->playback.trace, player->step));
    else if (action == ACTION_STEP_ON)
        player_next_step(player);
    else if (action == ACTION_STEP_BACK || action == ACTION_PREVIOUS)
        player_go(player, MAX(player->step, 1) - 1);
    else
        player_go(player, action == ACTION_TO_END ? SIZE_MAX : 0);
}

static void toggle_autoplay(struct player *player, enum action action)
{
    (void)action;
    player->playing = !player->playing;
    player->due_ms = player->now_ms;
}

static void change_pace(struct player *player, enum action action)
{
    player->speed = CLAMP(player->speed + (action == ACTION_SLOWER ? -1 : 1), SLOWEST, FASTEST);
    if (!player->playing)
        buf_printf(&player->message, "%s %gx", _("The pace of motion and autoplay:"),
                   ldexp(1, player->speed));
}

static void toggle_vote(struct player *player, enum action action)
{
    (void)action;
    player->playing = false;
    player->voting = !player->voting;
    player->view.hides_next = player->voting;
}

static void toggle_pane(struct player *player, enum action action)
{
    struct view *view = &player->view;
    if (action == ACTION_TIMELINE) {
        view->timeline = !view->timeline;
    } else if (action == ACTION_VARIABLES) {
        exploring_toggle_variables(player);
    } else if (action == ACTION_CALLS) {
        exploring_show_calls(player, !view->calls);
    } else {
        exploring_toggle_pane(player, action == ACTION_ENGINE ? PANE_ENGINE : PANE_PROMISES);
    }
}

static void run_or_return(struct player *player, enum action action)
{
    if (exploring_open_object(player))
        return;
    if (player->in_quiz)
        player->request = REQUEST_RETURN;
    else if (overtime_is_offered(player))
        overtime_begin(player);
    else if (player_offers_next(player))
        player->request = REQUEST_NEXT_LESSON;
    else
        moving_jump(player, action);
}

static void change_file(struct player *player, enum action action)
{
    player->playing = false;
    if (player->in_quiz)
        return;
    if (action == ACTION_SAVE)
        saving_begin(player);
    else
        player->request = action == ACTION_EDIT ? REQUEST_EDIT : REQUEST_RELOAD;
}

static void focus_or_return(struct player *player, enum action action)
{
    const bool holds_nothing = player->view.focus == PANE_COUNT && !player->view.timeline;
    if (action == ACTION_LET_GO && player->is_paste && holds_nothing)
        player->request = REQUEST_RETURN;
    else
        moving_change_focus(player, action);
}

static void quit(struct player *player, enum action action)
{
    (void)action;
    player->request = REQUEST_QUIT;
}

static const struct binding bindings[] = {
    { { ' ', PRESS_RIGHT, PRESS_PAGE_DOWN },
      ACTION_NEXT,
      next_callback,
      { KEYS_MOVING, "Space → PgDn", N_("next callback") } },
    { { PRESS_LEFT, PRESS_BACKSPACE, PRESS_PAGE_UP },
      ACTION_PREVIOUS,
      move,
      { KEYS_MOVING, "← Bksp PgUp", N_("previous callback") } },
    { { PRESS_DOWN }, ACTION_STEP_ON, move, { KEYS_MOVING, "↓", N_("one small step on") } },
    { { PRESS_UP }, ACTION_STEP_BACK, move, { KEYS_MOVING, "↑", N_("one small step back") } },
    { { PRESS_HOME }, ACTION_TO_START, move, { KEYS_MOVING, "Home", N_("to the start") } },
    { { PRESS_END }, ACTION_TO_END, move, { KEYS_MOVING, "End", N_("to the end") } },
    { { 'n' }, ACTION_TO_OUTPUT, moving_jump, { KEYS_MOVING, "n", N_("to the next output") } },
    { { 'm' },
      ACTION_TO_MACROTASK,
      moving_jump,
      { KEYS_MOVING, "m", N_("to the next macrotask") } },
    { { 'f' }, ACTION_FOLLOW, following_begin, { KEYS_MOVING, "f", N_("past this call's await") } },
    { { 'u' }, ACTION_TO_OWN_CODE, moving_jump, { KEYS_MOVING, "u", N_("to code of your own") } },
    { { 'g' },
      ACTION_ASK_STEP,
      prompting_begin,
      { KEYS_MOVING, "g", N_("to a step, by its number") } },
    { { 'b' },
      ACTION_ASK_LINE,
      prompting_begin,
      { KEYS_MOVING, "b", N_("set or clear a breakpoint") } },
    { { '\n' },
      ACTION_CONFIRM,
      run_or_return,
      { KEYS_MOVING, "Enter", N_("run to a breakpoint") } },

    { { 'a' }, ACTION_AUTOPLAY, toggle_autoplay, { KEYS_PRESENTING, "a", N_("autoplay") } },
    { { '+', '=' }, ACTION_FASTER, change_pace, { KEYS_PRESENTING, "+", N_("faster") } },
    { { '-' }, ACTION_SLOWER, change_pace, { KEYS_PRESENTING, "-", N_("slower") } },
    { { 'x' }, ACTION_VOTE, toggle_vote, { KEYS_PRESENTING, "x", N_("vote on what runs next") } },
    { { 's' }, ACTION_PAIR, pairing_begin, { KEYS_PRESENTING, "s", N_("two hosts side by side") } },
    { { 'z' }, ACTION_ZOOM, moving_zoom, { KEYS_PRESENTING, "z", N_("zoom the pane") } },
    { { 'q' }, ACTION_QUIT, quit, { KEYS_PRESENTING, "q", N_("quit") } },

    { { 'w' }, ACTION_WHY, exploring_ask_why, { KEYS_ASKING, "w", N_("why?") } },
    { { 'd' }, ACTION_ENGINE, toggle_pane, { KEYS_ASKING, "d", N_("what the engine does") } },
    { { 'v' }, ACTION_VARIABLES, toggle_pane, { KEYS_ASKING, "v", N_("the variables") } },
    { { 'p' }, ACTION_PROMISES, toggle_pane, { KEYS_ASKING, "p", N_("the promises") } },
    { { 'l' }, ACTION_CALLS, toggle_pane, { KEYS_ASKING, "l", N_("the async calls") } },
    { { 't' }, ACTION_TIMELINE, toggle_pane, { KEYS_ASKING, "t", N_("the timeline") } },
    { { 'F' }, ACTION_FILES, finding_list_files, { KEYS_ASKING, "F", N_("the files") } },
    { { '/' }, ACTION_FIND, prompting_begin, { KEYS_ASKING, "/", N_("search") } },
    { { '\t' },
      ACTION_FOCUS_NEXT,
      focus_or_return,
      { KEYS_ASKING, "Tab", N_("focus the next pane") } },
    { { PRESS_BACK_TAB }, ACTION_FOCUS_PREVIOUS, focus_or_return, { 0 } },
    { { 'j' }, ACTION_ITEM_DOWN, moving_scroll, { KEYS_ASKING, "j k", N_("select an item") } },
    { { 'k' }, ACTION_ITEM_UP, moving_scroll, { 0 } },
    { { 'J' }, ACTION_PAGE_DOWN, moving_scroll, { KEYS_ASKING, "J K", N_("scroll by ten items") } },
    { { 'K' }, ACTION_PAGE_UP, moving_scroll, { 0 } },
    { { PRESS_CLICK },
      ACTION_POINT,
      pointing_act,
      { KEYS_ASKING, N_("mouse"), N_("select what is under it") } },
    { { PRESS_WHEEL_DOWN }, ACTION_WHEEL_DOWN, pointing_act, { 0 } },
    { { PRESS_WHEEL_UP }, ACTION_WHEEL_UP, pointing_act, { 0 } },
    { { PRESS_ESCAPE },
      ACTION_LET_GO,
      focus_or_return,
      { KEYS_ASKING, "Esc", N_("let go of the pane") } },
    { { '?' },
      ACTION_HELP,
      reading_open_glossary,
      { KEYS_ASKING, "?", N_("the words, then the keys") } },

    { { 'o' },
      ACTION_OTHER_WAY,
      racing_take_other_way,
      { KEYS_CHANGING, "o", N_("the other way of a race") } },
    { { 'h' },
      ACTION_NEXT_HOST,
      exploring_switch_host,
      { KEYS_CHANGING, "h", N_("the next host") } },
    { { 'c' }, ACTION_CLICK, clicking_begin, { KEYS_CHANGING, "c", N_("click an element now") } },
    { { 'e' }, ACTION_EDIT, change_file, { KEYS_CHANGING, "e", N_("edit the program") } },
    { { 'r' }, ACTION_RELOAD, change_file, { KEYS_CHANGING, "r", N_("reload it") } },
    { { 'S' }, ACTION_SAVE, change_file, { KEYS_CHANGING, "S", N_("save it under a name") } },
};

/* An overlay takes every key but q, and a prompt for text takes that too. */
static void (*const overlay_keys[])(struct player *player, int key) = {
    [OVERLAY_HELP] = reading_press,         [OVERLAY_GLOSSARY] = reading_press,
    [OVERLAY_INTRO] = reading_press,        [OVERLAY_ASK_FILE] = saving_press,
    [OVERLAY_ASK_REPLACE] = saving_press,   [OVERLAY_CLICKS] = clicking_press,
    [OVERLAY_WHY] = exploring_press_in_why, [OVERLAY_FILES] = finding_press_in_files,
    [OVERLAY_ASK_TEXT] = prompting_press,   [OVERLAY_ASK_LINE] = prompting_press,
    [OVERLAY_ASK_STEP] = prompting_press,
};

const struct binding *keys_binding_at(size_t index)
{
    return index < COUNT_OF(bindings) ? &bindings[index] : NULL;
}

const struct key_help *keys_help_at(size_t index)
{
    return index < COUNT_OF(bindings) ? &bindings[index].help : NULL;
}

static const struct binding *binding_for(int key, enum action *action)
{
    *action = ACTION_NONE;
    for (const struct binding *binding = bindings; key && binding < bindings + COUNT_OF(bindings);
         binding++) {
        for (size_t i = 0; i < KEYS_PER_BINDING; i++) {
            if (binding->keys[i] == key) {
                *action = binding->action;
                return binding;
            }
        }
    }
    return NULL;
}

enum action keys_action(int key)
{
    enum action action;
    binding_for(key, &action);
    return action;
}

static void leave_for(struct player *player, enum request request)
{
    player_interrupt(player);
    if (player->in_quiz) {
        player_tell(player, N_("The program cannot be changed during a quiz."));
        return;
    }
    player_open(player, OVERLAY_NONE);
    player->request = request;
}

void keys_press(struct player *player, int key)
{
    if (key == PRESS_NONE || key == PRESS_RESIZE)
        return;
    const bool is_typing = player->view.overlay >= OVERLAY_ASK_LINE;
    if (key == PRESS_SAVED || (key == PRESS_PASTE && !is_typing)) {
        leave_for(player, key == PRESS_SAVED ? REQUEST_RELOAD : REQUEST_PASTE);
        return;
    }
    enum action action;
    const struct binding *binding = binding_for(key, &action);
    player_interrupt(player);
    const bool passes_overlay =
        action == ACTION_QUIT || (action == ACTION_HELP && player->view.overlay == OVERLAY_WHY);
    if (player->view.overlay != OVERLAY_NONE && (is_typing || !passes_overlay))
        overlay_keys[player->view.overlay](player, key);
    else if (binding && !(player->twin && pairing_intercept(player, action)))
        binding->act(player, action);
}
