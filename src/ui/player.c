#include "ui/player.h"

#include "explain/words.h"
#include "ui/keys.h"
#include "ui/terminal.h"

#include <math.h>

enum {
    READ_AHEAD_STEPS = 2000,
    FRAME_MS = 70,
    MOST_FRAMES = 10,
    AUTOPLAY_MS = 1400,
    PATIENCE_MS = 150, /* before a move shows its progress */
    PROGRESS_MS = 100,
};

void player_init(struct player *player, struct playback playback, const char *clue)
{
    *player =
        (struct player){ .playback = playback,
                         .view = { .focus = PANE_COUNT, .clue = clue, .key_at = keys_help_at } };
}

void player_free(struct player *player)
{
    playback_free(&player->playback);
    vec_free(&player->view.breakpoints);
    buf_free(&player->message);
    buf_free(&player->badge);
    buf_free(&player->progress);
}

static int pause_ms(const struct player *player)
{
    return (int)ldexp(AUTOPLAY_MS, -player->speed);
}

static void try_goal(struct player *player)
{
    size_t found;
    if (!player->goal || !player->goal(player, &found) ||
        !playback_knows_next(&player->playback, found))
        return;
    const bool animates = player->animates && found > player->step;
    player->goal = NULL;
    player->stride = animates ? (found - player->step + MOST_FRAMES - 1) / MOST_FRAMES : 0;
    player->showing = animates ? player->step + player->stride : found;
    player->step = found;
    player->due_ms = player->now_ms + (player->showing < found ? FRAME_MS : pause_ms(player));
    if (player->arrived)
        player->arrived(player);
}

void player_await(struct player *player, seeker *goal, void (*then)(struct player *player))
{
    player->goal = goal;
    player->arrived = then;
    player->goal_since_ms = player->now_ms;
    try_goal(player);
}

void player_seek(struct player *player, seeker *goal, size_t sought, bool animates)
{
    player->arrived = NULL;
    player->goal = goal;
    player->sought = sought;
    player->animates = animates;
    player->goal_since_ms = player->now_ms;
    try_goal(player);
}

static bool seek_step(struct player *player, size_t *found)
{
    const struct trace *trace = &player->playback.trace;
    *found = MIN(player->sought, trace->steps.count - 1);
    return *found == player->sought || trace->finished;
}

/* `sought` counts presses, so that none is lost while the recorder catches up. */
static bool seek_rest(struct player *player, size_t *found)
{
    const struct trace *trace = &player->playback.trace;
    *found = player->step;
    for (size_t press = 0; press < player->sought; press++) {
        if (!world_next_rest(trace, *found, found))
            return trace->finished;
    }
    return true;
}

void player_go(struct player *player, size_t step)
{
    player_seek(player, seek_step, step, false);
}

void player_next_callback(struct player *player)
{
    player_seek(player, seek_rest, player->goal == seek_rest ? player->sought + 1 : 1, true);
}

void player_open(struct player *player, enum overlay overlay)
{
    player->playing = false;
    player->goal = NULL;
    player->view.overlay = overlay;
    player->view.choice = 0;
}

bool player_choose(struct player *player, int key, size_t items)
{
    const bool down = key == PRESS_DOWN || key == 'j' || key == '\t';
    if (down || key == PRESS_UP || key == 'k') {
        player->view.choice = (player->view.choice + (down ? 1 : items - 1)) % items;
        return true;
    }
    player->view.overlay = OVERLAY_NONE;
    return false;
}

void player_tell(struct player *player, const char *message)
{
    buf_truncate(&player->message, 0);
    buf_puts(&player->message, translate(message));
}

void player_replay(struct player *player, struct scenario scenario)
{
    struct program *program = player->playback.program;
    playback_free(&player->playback);
    playback_start(&player->playback, program, &scenario, DETAIL_STEPS);
    playback_started(&player->playback);
    scenario_free(&scenario);
    player->step = 0;
    player->showing = 0;
    player->goal = NULL;
}

/* `sought` is a number of callbacks: the move ends when that many have run. */
static bool seek_callback(struct player *player, size_t *found)
{
    const struct trace *trace = &player->playback.trace;
    *found = 0;
    if (player->sought == 0)
        return true;
    const bool ended = player->sought <= trace->callbacks.count &&
                       trace_callback(trace, player->sought)->end != STILL_THERE;
    *found = ended ? trace_callback(trace, player->sought)->end : trace->steps.count - 1;
    return ended || trace->finished;
}

void player_replay_to(struct player *player, struct scenario scenario, size_t callbacks)
{
    player_replay(player, scenario);
    player_seek(player, seek_callback, callbacks, false);
}

size_t player_callback(const struct player *player)
{
    const struct trace *trace = &player->playback.trace;
    const bool at_end = trace_step_event(trace, player->step)->kind == EVENT_FINISH;
    return at_end ? SIZE_MAX : trace->steps.items[player->step].callback;
}

bool player_in_motion(const struct player *player)
{
    return player->goal && player->now_ms - player->goal_since_ms < PATIENCE_MS;
}

int player_source(const struct player *player)
{
    const bool wanted = player->goal ||
                        player->playback.trace.steps.count < player->step + READ_AHEAD_STEPS ||
                        !playback_knows_next(&player->playback, player->step);
    return wanted ? player->playback.pipe : -1;
}

static void on_due(struct player *player)
{
    const bool at_end =
        trace_step_event(&player->playback.trace, player->step)->kind == EVENT_FINISH;
    if (player->showing < player->step) {
        player->showing = MIN(player->showing + player->stride, player->step);
        player->due_ms = player->now_ms + (player->showing < player->step
                                               ? MIN(FRAME_MS, pause_ms(player) / MOST_FRAMES)
                                               : pause_ms(player));
    } else if (player->playing && at_end) {
        player->playing = false;
    } else if (player->playing) {
        player_next_callback(player);
    }
}

int player_advance(struct player *player, int64_t now_ms)
{
    player->now_ms = now_ms;
    if (player_source(player) >= 0)
        playback_read(&player->playback, 0);
    try_goal(player);
    if (!player->goal && now_ms >= player->due_ms)
        on_due(player);
    if (player->goal)
        return PROGRESS_MS;
    return player->playing || player->showing < player->step ? (int)MAX(player->due_ms - now_ms, 0)
                                                             : -1;
}

void player_settle(struct player *player)
{
    try_goal(player);
    while (player->goal && playback_read(&player->playback, -1))
        try_goal(player);
    player->showing = player->step;
}

static const char *status_of(struct player *player)
{
    const int64_t waited_ms = player->now_ms - player->goal_since_ms;
    if (player->goal && !player_in_motion(player)) {
        buf_truncate(&player->progress, 0);
        say(&player->progress,
            N_("Running: {line} s, {n} steps recorded. Any move stops waiting; q quits."),
            (struct blanks){ .line = (uint32_t)(waited_ms / 1000),
                             .n = (int64_t)player->playback.trace.steps.count });
        return player->progress.bytes;
    }
    return player->message.length ? player->message.bytes : NULL;
}

void player_draw(struct player *player, struct grid *grid)
{
    buf_truncate(&player->badge, 0);
    buf_printf(&player->badge, " ▶ %gx ", ldexp(1, player->speed));
    struct view view = player->view;
    view.badge = player->playing ? player->badge.bytes : view.badge;
    view.status = status_of(player);
    const struct scene scene = scene_at(&player->playback, player->showing, &view);
    scene_draw(&scene, grid);
}
