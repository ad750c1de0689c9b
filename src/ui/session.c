#include "ui/session.h"

#include "base/real_time.h"
#include "ui/keys.h"
#include "ui/terminal.h"

/* While the trace pours in, the screen is drawn no more often than this. */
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
        const int64_t now_ms = real_time_ms();
        player->now_ms = now_ms;
        keys_press(player, key);
        const int timeout_ms = player_advance(player, now_ms);
        if (!player->goal || (!player_in_motion(player) && now_ms - drawn_ms >= BUSY_FRAME_MS)) {
            terminal_fit(&grid);
            player_draw(player, &grid);
            terminal_show(&grid);
            drawn_ms = now_ms;
        }
        key = player->request ? PRESS_NONE : terminal_wait(player_source(player), timeout_ms);
    }
    grid_free(&grid);
}
