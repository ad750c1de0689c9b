#include "ui/input_loop.h"

#include "base/system.h"
#include "ui/terminal.h"

/* While keys or the trace pour in, a mode that moves is drawn no more often than this. */
enum {
    BUSY_FRAME_MS = 50
};

void input_loop_run(const struct mode *mode, void *state)
{
    FREED_BY(grid_free) struct grid grid = { 0 };
    int64_t drawn_ms = 0;
    int key = PRESS_NONE;
    do {
        const int64_t now_ms = system_time_ms();
        const struct keypress press = { key, now_ms, keyboard_pointer(), &grid };
        if (key != PRESS_NONE && key != PRESS_RESIZE && mode->press(state, &press))
            break;
        const struct wakeup wakeup =
            mode->advance ? mode->advance(state, now_ms) : (struct wakeup){ -1, -1, REDRAW_NOW };
        /* A mode that moves is slow to draw, so keys that are waiting go first. */
        const bool may_draw = !mode->advance || now_ms - drawn_ms >= BUSY_FRAME_MS;
        if (!may_draw && (key = terminal_wait(-1, 0)) != PRESS_NONE)
            continue;
        if (wakeup.redraw == REDRAW_NOW || (wakeup.redraw == REDRAW_RARELY && may_draw)) {
            terminal_fit(&grid);
            mode->draw(state, &grid);
            terminal_show(&grid);
            drawn_ms = now_ms;
        }
        key = terminal_wait(wakeup.fd, mode->polls ? 0 : wakeup.timeout_ms);
    } while (!mode->polls || key != PRESS_NONE);
}
