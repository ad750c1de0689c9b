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
        player_next_callback(player);
}

static void move(struct player *player, enum action action)
{
    player->playing = false;
    if (action == ACTION_PREVIOUS)
        player_go(player, world_previous_rest(&player->playback.trace, player->step));
    else if (action == ACTION_STEP_ON)
        player_next_step(player);
    else if (action == ACTION_STEP_BACK)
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
        view->asked ^= 1U << PANE_PROMISES;
        view->calls = false;
        moving_change_focus(player, ACTION_LET_GO);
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

static void follow_or_skip(struct player *player, enum action action)
{
    (action == ACTION_FOLLOW ? following_begin : moving_jump)(player, action);
}

static void find_or_list(struct player *player, enum action action)
{
    (action == ACTION_FIND ? prompting_begin : finding_list_files)(player, action);
}

static void quit(struct player *player, enum action action)
{
    (void)action;
    player->request = REQUEST_QUIT;
}

static const struct binding bindings[] = {
    { { { ' ', ACTION_NEXT }, { PRESS_RIGHT, ACTION_NEXT }, { PRESS_PAGE_DOWN, ACTION_NEXT } },
      { "Space → PgDn", N_("next callback"), "Space", N_("next") },
      next_callback },
    { { { PRESS_LEFT, ACTION_PREVIOUS },
        { PRESS_BACKSPACE, ACTION_PREVIOUS },
        { PRESS_PAGE_UP, ACTION_PREVIOUS } },
      { "← Bksp PgUp", N_("previous callback"), "←", N_("back") },
      move },
    { { { PRESS_DOWN, ACTION_STEP_ON }, { PRESS_UP, ACTION_STEP_BACK } },
      { "↓ ↑", N_("one step on or back"), "↓↑", N_("step") },
      move },
    { { { PRESS_HOME, ACTION_TO_START }, { PRESS_END, ACTION_TO_END } },
      { "Home End", N_("the start, or the end"), NULL, NULL },
      move },
    { { { 'a', ACTION_AUTOPLAY } },
      { "a", N_("autoplay, or pause"), "a", N_("auto") },
      toggle_autoplay },
    { { { '+', ACTION_FASTER }, { '=', ACTION_FASTER }, { '-', ACTION_SLOWER } },
      { "+ -", N_("faster, or slower"), NULL, NULL },
      change_pace },
    { { { 'n', ACTION_TO_OUTPUT }, { 'm', ACTION_TO_MACROTASK } },
      { "n m", N_("next output, macrotask"), NULL, NULL },
      moving_jump },
    { { { 'f', ACTION_FOLLOW }, { 'u', ACTION_TO_OWN_CODE } },
      { "f u", N_("past an await; own code"), NULL, NULL },
      follow_or_skip },
    { { { '/', ACTION_FIND }, { 'F', ACTION_FILES } },
      { "/ F", N_("search; list the files"), NULL, NULL },
      find_or_list },
    { { { 'b', ACTION_ASK_LINE }, { 'g', ACTION_ASK_STEP } },
      { "b g", N_("breakpoint; go to a step"), NULL, NULL },
      prompting_begin },
    { { { '\n', ACTION_CONFIRM } },
      { "Enter", N_("run to a breakpoint"), NULL, NULL },
      run_or_return },
    { { { '\t', ACTION_FOCUS_NEXT },
        { PRESS_BACK_TAB, ACTION_FOCUS_PREVIOUS },
        { PRESS_ESCAPE, ACTION_LET_GO } },
      { "Tab Esc", N_("focus a pane, or let go"), NULL, NULL },
      focus_or_return },
    { { { 'j', ACTION_ITEM_DOWN },
        { 'k', ACTION_ITEM_UP },
        { 'J', ACTION_PAGE_DOWN },
        { 'K', ACTION_PAGE_UP } },
      { "j k J K", N_("select and scroll"), NULL, NULL },
      moving_scroll },
    { { { PRESS_CLICK, ACTION_POINT },
        { PRESS_WHEEL_DOWN, ACTION_WHEEL_DOWN },
        { PRESS_WHEEL_UP, ACTION_WHEEL_UP } },
      { N_("mouse"), N_("click on things; scroll"), NULL, NULL },
      pointing_act },
    { { { 'z', ACTION_ZOOM } }, { "z", N_("zoom the pane"), NULL, NULL }, moving_zoom },
    { { { 'w', ACTION_WHY } },
      { "w", N_("why? who wrote this?"), "w", N_("why") },
      exploring_ask_why },
    { { { 'v', ACTION_VARIABLES }, { 'l', ACTION_CALLS } },
      { "v l", N_("variables; lanes of calls"), "v", N_("values") },
      toggle_pane },
    { { { 'x', ACTION_VOTE } },
      { "x", N_("hide what is next, for a vote"), "x", N_("vote") },
      toggle_vote },
    { { { 'p', ACTION_PROMISES }, { 't', ACTION_TIMELINE } },
      { "p t", N_("the promises; the timeline"), NULL, NULL },
      toggle_pane },
    { { { 'o', ACTION_OTHER_WAY } },
      { "o", N_("the other way of a race"), NULL, NULL },
      racing_take_other_way },
    { { { 'h', ACTION_NEXT_HOST } },
      { "h", N_("the next host"), NULL, NULL },
      exploring_switch_host },
    { { { 's', ACTION_PAIR } }, { "s", N_("two hosts side by side"), NULL, NULL }, pairing_begin },
    { { { 'c', ACTION_CLICK } }, { "c", N_("click an element now"), NULL, NULL }, clicking_begin },
    { { { 'e', ACTION_EDIT }, { 'r', ACTION_RELOAD }, { 'S', ACTION_SAVE } },
      { "e r S", N_("edit; reload; save as"), NULL, NULL },
      change_file },
    { { { '?', ACTION_HELP } },
      { "?", N_("the words, then the keys"), "?", N_("help") },
      reading_open_glossary },
    { { { 'q', ACTION_QUIT } }, { "q", N_("quit"), "q", N_("quit") }, quit },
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
            if (binding->keys[i].key == key) {
                *action = binding->keys[i].action;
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
