#include "ui/keys.h"

#include "explain/words.h"
#include "ui/clicking.h"
#include "ui/exploring.h"
#include "ui/moving.h"
#include "ui/racing.h"
#include "ui/terminal.h"

enum {
    FASTEST = 4,
    SLOWEST = -2
};

static void next_callback(struct player *player, int key)
{
    (void)key;
    player_next_callback(player);
}

static void previous_callback(struct player *player, int key)
{
    (void)key;
    player->playing = false;
    player_go(player, world_previous_rest(&player->playback.trace, player->step));
}

static void move_by_statement(struct player *player, int key)
{
    player->playing = false;
    player_go(player, key == PRESS_DOWN ? player->step + 1 : MAX(player->step, 1) - 1);
}

static void jump_to_edge(struct player *player, int key)
{
    player->playing = false;
    player_go(player, key == PRESS_END ? SIZE_MAX : 0);
}

static void toggle_autoplay(struct player *player, int key)
{
    (void)key;
    player->playing = !player->playing;
    player->due_ms = player->now_ms;
}

static void change_speed(struct player *player, int key)
{
    player->speed = CLAMP(player->speed + (key == '-' ? -1 : 1), SLOWEST, FASTEST);
    if (!player->playing)
        buf_printf(&player->message, "%s %gx", _("Autoplay speed:"),
                   (double)(4 << (player->speed - SLOWEST)) / 16);
}

static void show_help(struct player *player, int key)
{
    (void)key;
    player_open(player, OVERLAY_HELP);
}

static void close_overlay(struct player *player, int key)
{
    (void)key;
    player->view.overlay = OVERLAY_NONE;
}

static void toggle_promises(struct player *player, int key)
{
    (void)key;
    player->view.promises = !player->view.promises;
    moving_change_focus(player, PRESS_ESCAPE);
}

static void toggle_timeline(struct player *player, int key)
{
    (void)key;
    player->view.timeline = !player->view.timeline;
}

static void run_or_return(struct player *player, int key)
{
    if (player->in_quiz)
        player->request = REQUEST_RETURN;
    else
        moving_jump(player, key);
}

static void edit_or_reload(struct player *player, int key)
{
    player->playing = false;
    if (!player->in_quiz)
        player->request = key == 'e' ? REQUEST_EDIT : REQUEST_RELOAD;
}

static void quit(struct player *player, int key)
{
    (void)key;
    player->request = REQUEST_QUIT;
}

static const struct binding bindings[] = {
    { { ' ', PRESS_RIGHT, PRESS_PAGE_DOWN },
      { "Space → PgDn", N_("next callback"), "Space", N_("next") },
      next_callback },
    { { PRESS_LEFT, PRESS_BACKSPACE, PRESS_PAGE_UP },
      { "← Bksp PgUp", N_("previous callback"), "←", N_("back") },
      previous_callback },
    { { PRESS_DOWN, PRESS_UP },
      { "↓ ↑", N_("one statement on or back"), "↓↑", N_("statement") },
      move_by_statement },
    { { PRESS_HOME, PRESS_END },
      { "Home End", N_("the start, or the end"), NULL, NULL },
      jump_to_edge },
    { { 'a' }, { "a", N_("autoplay, or pause"), "a", N_("auto") }, toggle_autoplay },
    { { '+', '=', '-' }, { "+ -", N_("faster, or slower"), NULL, NULL }, change_speed },
    { { 'n', 'm' }, { "n m", N_("next output, macrotask"), NULL, NULL }, moving_jump },
    { { 'b', 'g' }, { "b g", N_("breakpoint; go to a step"), NULL, NULL }, moving_ask_number },
    { { '\n' }, { "Enter", N_("run to a breakpoint"), NULL, NULL }, run_or_return },
    { { '\t', PRESS_BACK_TAB, PRESS_ESCAPE },
      { "Tab Esc", N_("focus a pane, or let go"), NULL, NULL },
      moving_change_focus },
    { { 'j', 'k', 'J', 'K' }, { "j k J K", N_("select and scroll"), NULL, NULL }, moving_scroll },
    { { 'z' }, { "z", N_("zoom the pane"), NULL, NULL }, moving_zoom },
    { { 'w' }, { "w", N_("why this order?"), "w", N_("why") }, exploring_ask_why },
    { { 'p' }, { "p", N_("the promises"), NULL, NULL }, toggle_promises },
    { { 'o' }, { "o", N_("the other way of a race"), NULL, NULL }, racing_take_other_way },
    { { 'h' }, { "h", N_("the next host"), NULL, NULL }, exploring_switch_host },
    { { 't' }, { "t", N_("the timeline"), NULL, NULL }, toggle_timeline },
    { { 'c' }, { "c", N_("click an element now"), NULL, NULL }, clicking_begin },
    { { 'e', 'r' }, { "e r", N_("edit the program; reload"), NULL, NULL }, edit_or_reload },
    { { '?' }, { "?", N_("this help"), "?", N_("help") }, show_help },
    { { 'q' }, { "q", N_("quit"), "q", N_("quit") }, quit },
};

/* An overlay takes every key but q. */
static void (*const overlay_keys[])(struct player *player, int key) = {
    [OVERLAY_HELP] = close_overlay,
    [OVERLAY_CLICKS] = clicking_press,
    [OVERLAY_WHY] = exploring_press_in_why,
    [OVERLAY_ASK_LINE] = moving_press_in_prompt,
    [OVERLAY_ASK_STEP] = moving_press_in_prompt,
};

const struct binding *keys_binding_at(size_t index)
{
    return index < COUNT_OF(bindings) ? &bindings[index] : NULL;
}

const struct key_help *keys_help_at(size_t index)
{
    return index < COUNT_OF(bindings) ? &bindings[index].help : NULL;
}

static const struct binding *binding_for(int key)
{
    for (const struct binding *binding = bindings; key && binding < bindings + COUNT_OF(bindings);
         binding++) {
        for (size_t i = 0; i < KEYS_PER_BINDING; i++) {
            if (binding->keys[i] == key)
                return binding;
        }
    }
    return NULL;
}

void keys_press(struct player *player, int key)
{
    if (key == PRESS_NONE || key == PRESS_RESIZE)
        return;
    if (key == PRESS_PASTE) {
        player_tell(player, N_("The paste was ignored. To change the program, e opens an editor."));
        return;
    }
    player->showing = player->step;
    buf_truncate(&player->message, 0);
    if (player->view.overlay != OVERLAY_NONE && key != 'q') {
        overlay_keys[player->view.overlay](player, key);
        return;
    }
    const struct binding *binding = binding_for(key);
    if (binding)
        binding->act(player, key);
}
