/* What a player shows: one run or two, at rest or in motion, with its status and its badge. */
#include "explain/progress.h"
#include "explain/words.h"
#include "ui/overtime.h"
#include "ui/pairing.h"
#include "view/motion.h"
#include "view/screen.h"

#include <math.h>

static const char *status_of(struct player *player)
{
    const int64_t waited_ms = player->now_ms - player->goal_since_ms;
    if (player->goal && !player_is_seeking(player)) {
        buf_truncate(&player->progress, 0);
        progress_say(
            (struct progress){ CHORE_RUNNING, player->playback.trace.steps.count, waited_ms },
            &player->progress);
        buf_printf(&player->progress, " %s", _("Any move stops waiting; q quits."));
        return player->progress.bytes;
    }
    return player->message.length ? player->message.bytes : NULL;
}

static const char *badge_of(struct player *player)
{
    buf_truncate(&player->badge, 0);
    if (player->playing)
        buf_printf(&player->badge, " ▶ %gx ", ldexp(1, player->speed));
    else if (player->voting)
        buf_puts(&player->badge, _(" vote "));
    else if (overtime_is_offered(player))
        buf_puts(&player->badge, _(" Enter: go on "));
    else if (player_offers_next(player))
        buf_puts(&player->badge, _(" Enter: next lesson "));
    else if (player->is_paste)
        buf_puts(&player->badge, _(" Esc: back "));
    return player->badge.length ? player->badge.bytes : player->view.badge;
}

static void draw_run(struct player *player, const struct view *view, scene_painter *paint,
                     struct grid *grid)
{
    const struct film *film = &player->film;
    const struct scene to = scene_at(&player->playback, film->to, view, &player->stage);
    if (!film_is_moving(film)) {
        paint(&to, grid);
        return;
    }
    /* What is on its way to the stack has been revealed. */
    struct view revealed = *view;
    struct scene from = scene_at(&player->playback, film->from, &revealed, &player->stage);
    revealed.hides_next &= from.running;
    motion_draw(from, &to, film->into_ms, paint, grid);
}

void player_draw(struct player *player, struct grid *grid)
{
    if (player->twin)
        pairing_compare(player);
    struct view view = player->view;
    view.badge = badge_of(player);
    view.status = status_of(player);
    player->drawn = grid;
    player->drawn_step = player->film.from;
    const bool fits = grid->cols >= SMALLEST_COLS && grid->rows >= SMALLEST_ROWS;
    if (fits)
        player->size = (struct rect){ 0, 0, grid->cols, grid->rows };
    if (!player->twin || !fits || view.overlay != OVERLAY_NONE) {
        draw_run(player, &view, screen_draw, grid);
        return;
    }
    view.caption = buf_text(&player->caption);
    draw_run(player, &view, screen_draw_left, grid);
    draw_run(player->twin, &view, screen_draw_right, grid);
}
