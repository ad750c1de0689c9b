/* Lets the user step through a run. */
#include "ui/modes/modes.h"
#include "ui/tour_player.h"

static bool press(void *state, const struct keypress *press)
{
    struct player *player = state;
    player->now_ms = press->now_ms;
    player->pointer = press->pointer;
    tour_player_press(player, press->key);
    /* This is done at every key, so that the tour is there however the process ends. */
    const char *fault = player->tour_file ? tour_save(player->tour_file, player->pressed.items,
                                                      player->pressed.count)
                                          : NULL;
    if (fault)
        say(&player->message, N_("Not saved: {what}"), .what = fault);
    return player->request != REQUEST_NONE;
}

static struct wakeup advance(void *state, int64_t now_ms)
{
    struct player *player = state;
    struct wakeup wakeup = { .timeout_ms = player_advance(player, now_ms), .redraw = REDRAW_NOW };
    if (tour_player_catch_up(player))
        wakeup.timeout_ms = 0;
    wakeup.fd = player_source(player);
    if (player->goal)
        wakeup.redraw = player_is_seeking(player) ? REDRAW_NEVER : REDRAW_RARELY;
    return wakeup;
}

static void draw(void *player, struct grid *grid)
{
    player_draw(player, grid);
}

void play_mode_run(struct player *player)
{
    player->request = REQUEST_NONE;
    input_loop_run(&(struct mode){ .press = press, .advance = advance, .draw = draw }, player);
    player->drawn = NULL;
}
