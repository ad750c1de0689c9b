#include "ui/player.h"

#include "base/system.h"
#include "view/layout/pane.h"
#include "view/screens/run.h"

#include <math.h>

enum {
    READ_AHEAD_STEPS = 2000,
    MEASURE_PATIENCE_MS = 150,
    FRAME_MS = 33,
    AUTOPLAY_MS = 1400,
    HELD_KEY_MS = 200, /* presses that come closer than this are not played out */
    PATIENCE_MS = 150, /* before a move shows its progress */
    PROGRESS_MS = 100,
};

/* Reads the start of the run and measures it. A lesson's header is not shown, nor counted. */
static struct extents read_and_measure(struct playback *playback)
{
    const int64_t until_ms = system_time_ms() + MEASURE_PATIENCE_MS;
    trace_skip_header(&playback->trace, playback->program->lesson.header_lines);
    /* The first screen needs the colours, and there is time for them while the recorder runs. */
    program_tokens(playback->program, program_main(playback->program));
    for (int64_t left_ms = MEASURE_PATIENCE_MS; left_ms > 0;
         left_ms = until_ms - system_time_ms()) {
        if (run_step_count(playback) > MEASURED_STEPS || !playback_read(playback, (int)left_ms))
            break;
    }
    return measure_run(playback);
}

void player_init(struct player *player, struct playback playback, const char *clue)
{
    *player = (struct player){ .playback = playback,
                               .view = view_default(),
                               .pressed_ms = -HELD_KEY_MS,
                               .size = { 0, 0, STANDARD_COLS, SMALLEST_ROWS } };
    player->view.clue = player->start.clue = clue;
    player->layout.extents = read_and_measure(&player->playback);
}

void player_free(struct player *player)
{
    player_free_twin(player);
    playback_free(&player->playback);
    layout_free(&player->layout);
    vec_free(&player->view.breakpoints);
    vec_free(&player->view.toggled);
    vec_each (struct earlier_file, file, &player->earlier_files) {
        free(file->path);
        free(file->code);
    }
    vec_free(&player->earlier_files);
    vec_each (char *, text, &player->kept_texts)
        free(*text);
    vec_free(&player->kept_texts);
    free(player->saved_as);
    vec_free(&player->pressed);
    deck_free(&player->deck);
    buf_free(&player->message);
    buf_free(&player->typed);
    buf_free(&player->searched);
    buf_free(&player->panel_text);
    buf_free(&player->caption);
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
    if (player->animates && found > player->step && !player->no_motion && !player->skips_motion)
        transition_start(&player->transition, &player->playback, player->step, found);
    else
        transition_rest(&player->transition, found);
    if (found != player->step)
        player->view.file = player->view.pinned_scope = 0;
    player->goal = NULL;
    player->step = found;
    player->animated_ms = player->now_ms;
    player->due_ms = player->now_ms + pause_ms(player);
    player->view.scrolled = PANE_COUNT;
    player->view.hides_next = player->view.voting;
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

static void seek(struct player *player, seeker *goal, size_t sought, bool animates)
{
    player->sought = sought;
    player->animates = animates;
    player_await(player, goal, NULL);
}

static bool seek_step(struct player *player, size_t *found)
{
    *found = MIN(player->sought, run_step_count(&player->playback) - 1);
    return *found == player->sought || player->playback.trace.finished;
}

static bool seek_stop(struct player *player, size_t *found)
{
    while (player->sought < run_step_count(&player->playback) &&
           !player->stops(player, player->sought))
        player->sought++;
    return seek_step(player, found);
}

void player_jump(struct player *player, step_test *stops, void (*then)(struct player *player))
{
    player->stops = stops;
    player->sought = player->step + 1;
    player->animates = false;
    player_await(player, seek_stop, then);
}

/* `sought` counts presses, so that none is lost while the recorder catches up. */
static bool seek_rest(struct player *player, size_t *found)
{
    *found = player->step;
    for (size_t press = 0; press < player->sought; press++) {
        if (!run_next_rest(&player->playback, *found, found))
            return player->playback.trace.finished;
    }
    return true;
}

void player_go(struct player *player, size_t step)
{
    seek(player, seek_step, step, false);
}

void player_move_to(struct player *player, size_t step)
{
    seek(player, seek_step, step, true);
}

bool player_steps_by_statement(const struct player *player)
{
    return !player->twin && lesson_steps_by_statement(&player->playback.program->lesson);
}

void player_next(struct player *player)
{
    if (player->twin)
        player_go_to_callback(player, player_pair_place(player) + 1, true);
    else if (player_steps_by_statement(player))
        player_move_to(player, player->step + 1);
    else
        seek(player, seek_rest, player->goal == seek_rest ? player->sought + 1 : 1, true);
}

bool player_is_moving(const struct player *player)
{
    return transition_is_moving(&player->transition) ||
           (player->twin && transition_is_moving(&player->twin->transition));
}

void player_end_motion(struct player *player)
{
    transition_rest(&player->transition, player->step);
    if (player->twin)
        player_end_motion(player->twin);
}

void player_interrupt(struct player *player)
{
    player->was_moving = player_is_moving(player);
    player->skips_motion = player->was_moving || player->now_ms - player->pressed_ms < HELD_KEY_MS;
    player->pressed_ms = player->now_ms;
    if (player->was_moving)
        player->due_ms = player->now_ms + pause_ms(player);
    player_end_motion(player);
    buf_truncate(&player->message, 0);
}

struct scene player_scene(struct player *player)
{
    const struct scene scene =
        scene_of_run(&player->playback, player->step, &player->view, &player->layout);
    screen_fit(&scene, player->size.cols, player->size.rows);
    return scene;
}

uint32_t player_main_event(const struct player *player)
{
    const struct playback *main = &player->playback;
    return main->trace.steps.items[run_steps_taken(main, player->step) - 1].event;
}

void player_open(struct player *player, enum overlay overlay)
{
    player->playing = false;
    player->goal = NULL;
    player->view.overlay = overlay;
    player->view.choice = 0;
}

int action_direction(enum action action)
{
    return (action == ACTION_STEP_ON || action == ACTION_ITEM_DOWN || action == ACTION_WHEEL_DOWN) -
           (action == ACTION_STEP_BACK || action == ACTION_ITEM_UP || action == ACTION_WHEEL_UP);
}

bool player_choose(struct player *player, enum action action, size_t items)
{
    const int direction = action == ACTION_FOCUS_NEXT ? 1 : action_direction(action);
    if (direction)
        player->view.choice = (player->view.choice + (direction > 0 ? 1 : items - 1)) % items;
    else
        player->view.overlay = OVERLAY_NONE;
    return direction != 0;
}

void player_tell(struct player *player, const char *message)
{
    buf_truncate(&player->message, 0);
    buf_puts(&player->message, translate(message));
}

void player_replay(struct player *player, struct scenario scenario, bool keeps_layout)
{
    struct program *program = player->playback.program;
    playback_free(&player->playback);
    playback_start(&player->playback, program, &scenario, DETAIL_STEPS);
    playback_reach(&player->playback, player->preread);
    player->has_rerun = true;
    scenario_free(&scenario);
    struct extents extents = read_and_measure(&player->playback);
    if (keeps_layout) {
        measure_widen(&player->layout.extents, &extents, true);
        player->layout.extents.whole = extents.whole;
        extents = player->layout.extents;
    }
    layout_reset(&player->layout, extents);
    transition_rest(&player->transition, 0);
    player->step = 0;
    player->drawn = NULL;
    player->view.file = player->view.pinned_scope = 0;
    player->view.toggled.count = 0;
    player->goal = NULL;
}

void player_set_tour(struct player *player, const struct tour *tour)
{
    player->tour = tour->cues.count ? tour : NULL;
    player->is_touring &= player->tour != NULL;
    player->view.longest_caption = tour->longest_sentence;
    player->view.has_votes = tour->has_votes;
}

const struct cue *player_cue(const struct player *player)
{
    static const struct cue none;
    return player->is_touring ? &player->tour->cues.items[player->cue] : &none;
}

void player_restart(struct player *player)
{
    const struct view old = player->view;
    vec_free(&player->view.breakpoints);
    vec_free(&player->view.toggled);
    player->view = view_default();
    player->view.clue = player->start.clue;
    player->view.course_title = old.course_title;
    player->view.longest_caption = old.longest_caption;
    player->view.has_votes = old.has_votes;
    player->view.hides_keys = old.hides_keys;
    player->view.hides_length = old.hides_length;
    if (player->has_rerun || player->twin)
        player_replay(player, scenario_copy(player->start.scenario), false);
    player_free_twin(player);
    player->has_rerun = player->playing = false;
    player->pressed.count = 0;
    player->speed = player->start.speed;
    buf_truncate(&player->searched, 0);
    buf_truncate(&player->message, 0);
    player_go(player, player->start.step);
}

/* `sought` is a number of callbacks: the move ends when that many have run. */
static bool seek_callback(struct player *player, size_t *found)
{
    const struct playback *run = &player->playback;
    *found = 0;
    if (player->sought == 0)
        return true;
    const size_t end = player->sought <= run_callback_count(run)
                           ? run_end_after(run, run_begin(run, player->sought))
                           : SIZE_MAX;
    *found = MIN(end, run_step_count(run) - 1);
    return end != SIZE_MAX || run->trace.finished;
}

void player_go_to_callback(struct player *player, size_t callbacks, bool animates)
{
    struct player *twin = player->twin;
    seek(player, seek_callback, callbacks, animates);
    if (!twin)
        return;
    twin->now_ms = player->now_ms;
    twin->no_motion = player->no_motion;
    twin->skips_motion = player->skips_motion;
    seek(twin, seek_callback, callbacks, animates);
}

size_t player_callback(const struct player *player)
{
    return run_ends_at(&player->playback, player->step)
               ? SIZE_MAX
               : run_callbacks(&player->playback, player->step);
}

bool player_offers_next(const struct player *player)
{
    const bool has_slides = *lesson_field(&player->playback.program->lesson, LESSON_AFTER);
    return (player->has_next || has_slides) && !player->is_touring && !player->in_quiz &&
           !player->twin && !transition_is_moving(&player->transition) &&
           player_callback(player) == SIZE_MAX;
}

bool player_slides_meet_run(const struct player *player, bool goes_on)
{
    return goes_on == (player->deck_side == LESSON_BEFORE) &&
           !player->playback.program->lesson.is_only_slides;
}

bool player_is_seeking(const struct player *player)
{
    return player->goal && player->now_ms - player->goal_since_ms < PATIENCE_MS;
}

static bool wants_more(const struct player *player)
{
    return player->playback.pipe >= 0 &&
           (player->goal || run_step_count(&player->playback) < player->step + READ_AHEAD_STEPS ||
            !playback_knows_next(&player->playback, player->step));
}

int player_source(const struct player *player)
{
    if (wants_more(player))
        return player->playback.pipe;
    return player->twin && wants_more(player->twin) ? player->twin->playback.pipe : -1;
}

/* Returns how long until its picture changes, or -1. */
static int advance_run(struct player *player, int64_t now_ms, int speed)
{
    player->now_ms = now_ms;
    if (wants_more(player))
        playback_read(&player->playback, 0);
    try_goal(player);
    const double played_ms = ldexp((double)(now_ms - player->animated_ms), speed);
    const double still_ms = transition_advance(&player->transition, &player->playback, played_ms);
    player->animated_ms = now_ms;
    if (transition_is_moving(&player->transition))
        return MAX((int)ceil(ldexp(still_ms, -speed)), FRAME_MS);
    return player->goal ? PROGRESS_MS : -1;
}

static void play_on(struct player *player)
{
    const bool at_end = player_callback(player) == SIZE_MAX &&
                        (!player->twin || player_callback(player->twin) == SIZE_MAX);
    player->playing = !at_end;
    player->skips_motion = false;
    if (!player->playing)
        return;
    vec_push(&player->pressed, ' ');
    player_next(player);
}

int player_advance(struct player *player, int64_t now_ms)
{
    const bool was_moving = player_is_moving(player);
    const int own_ms = advance_run(player, now_ms, player->speed);
    const int twin_ms = player->twin ? advance_run(player->twin, now_ms, player->speed) : -1;
    if (was_moving)
        player->due_ms = now_ms + pause_ms(player);
    if (own_ms >= 0 || twin_ms >= 0)
        return own_ms < 0 ? twin_ms : twin_ms < 0 ? own_ms : MIN(own_ms, twin_ms);
    if (!player->playing)
        return -1;
    if (now_ms < player->due_ms)
        return (int)(player->due_ms - now_ms);
    play_on(player);
    return FRAME_MS;
}

void player_settle(struct player *player)
{
    try_goal(player);
    while (player->goal && playback_read(&player->playback, -1))
        try_goal(player);
    transition_rest(&player->transition, player->step);
    if (player->twin)
        player_settle(player->twin);
}

size_t player_place(const struct player *player)
{
    const size_t callback = player_callback(player);
    return callback == SIZE_MAX ? run_callback_count(&player->playback) + 1 : callback;
}

size_t player_pair_place(const struct player *player)
{
    const bool on_its_way = (player->goal || player->twin->goal) && player->sought != SIZE_MAX;
    return on_its_way ? player->sought : MAX(player_place(player), player_place(player->twin));
}

void player_free_twin(struct player *player)
{
    if (player->twin)
        player_free(player->twin);
    free(player->twin);
    player->twin = NULL;
}

bool player_offers_higher_limit(const struct player *player)
{
    return run_ends_at(&player->playback, player->step) &&
           rule_kinds[trace_finish(&player->playback.trace)->rule] == LIFTABLE_RULE &&
           player->step && !player->twin && !player->in_quiz &&
           !transition_is_moving(&player->transition);
}
