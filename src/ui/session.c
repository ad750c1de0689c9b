#include "ui/session.h"

#include "base/system.h"
#include "ui/keys.h"
#include "ui/terminal.h"

/* While keys or the trace pour in, the screen is drawn no more often than this. */
enum {
    BUSY_FRAME_MS = 50
};

void session_run(struct player *player)
{
    struct grid grid = { 0 };
    int64_t drawn_ms = 0;
    int key = PRESS_RESIZE;
    player->request = REQUEST_NONE;
    while (!player->request) {
        const int64_t now_ms = system_time_ms();
        player->now_ms = now_ms;
        player->pointer = keyboard_pointer();
        keys_press(player, key);
        const int timeout_ms = player_advance(player, now_ms);
        const bool is_stale = now_ms - drawn_ms >= BUSY_FRAME_MS;
        if (!is_stale && !player->request && (key = terminal_wait(-1, 0)) != PRESS_NONE)
            continue;
        if (!player->goal || (!player_is_seeking(player) && is_stale)) {
            terminal_fit(&grid);
            player_draw(player, &grid);
            terminal_show(&grid);
            drawn_ms = now_ms;
        }
        key = player->request ? PRESS_NONE : terminal_wait(player_source(player), timeout_ms);
    }
    player->drawn = NULL;
    grid_free(&grid);
}
