/* What a player shows: one run or two, at rest or in motion, with the keys that matter now. */
#include "explain/divergence.h"
#include "ui/player.h"
#include "view/draw/widgets.h"
#include "view/motion.h"
#include "view/progress_line.h"
#include "view/screens/answer.h"
#include "view/screens/run.h"

#include <math.h>

static const char *message_of(const struct player *player, struct buf *progress)
{
    const int64_t waited_ms = player->now_ms - player->goal_since_ms;
    if (player->goal && !player_is_seeking(player)) {
        progress_say(
            (struct progress){ STAGE_RUNNING, run_step_count(&player->playback), waited_ms },
            progress);
        buf_printf(progress, " %s", _("Any move stops waiting; q quits."));
        return progress->bytes;
    }
    return player->message.length ? player->message.bytes : NULL;
}

/* A tour or a recording shows the key that it has just pressed. */
static const char *badge_of(const struct player *player, struct buf *badge)
{
    const bool shows_key = player->is_touring || player->view.hides_keys;
    if (player->view.overlay == OVERLAY_SLIDES)
        return NULL;
    if (shows_key && player->pressed.count) {
        buf_putc(badge, '[');
        tour_add_key_name(*vec_last(&player->pressed), badge);
        buf_putc(badge, ']');
    } else if (player->playing) {
        buf_printf(badge, "▶ %gx", ldexp(1, player->speed));
    } else if (player->view.voting) {
        buf_puts(badge, _("vote"));
    }
    return buf_text(badge);
}

static const char *keys_of_slides(struct player *player, struct buf *out)
{
    deck_fit(&player->deck, player->size.cols, player->size.rows);
    const bool goes_on = player->deck.shown + 1 < player->deck.slides.count || player->has_next ||
                         player_slides_meet_run(player, true);
    buf_printf(out, "%s\n%s\n%s", goes_on ? _("Space\tnext") : _("The end\t"), _("←\tback"),
               player->has_contents ? _("Esc\tcontents") : _("q\tquit"));
    return out->bytes;
}

/* NULL while the keys are the usual ones. */
static const char *keys_of_mode(const struct player *player)
{
    static const char *const of_overlays[] = {
        [OVERLAY_HELP] = N_("Esc\tclose\n↓↑\tscroll"),
        [OVERLAY_GLOSSARY] = N_("?\tthe keys\nEsc\tclose\n↓↑\tscroll"),
        [OVERLAY_CLICKS] = N_("↓↑\tchoose\nEnter\tclick\nEsc\tcancel"),
        [OVERLAY_FILES] = N_("↓↑\tchoose\nEnter\tshow\nEsc\tcancel"),
        [OVERLAY_WHY] = N_("↓↑\tchoose\nEnter\tgo there\nEsc\tclose"),
    };
    const struct view *view = &player->view;
    if (view->overlay == OVERLAY_WHY && view->question.kind == ASKS_FINDINGS)
        return _("↓↑\tchoose\nw\tits cause\nEnter\tgo there\nEsc\tclose");
    if (view->overlay < COUNT_OF(of_overlays) && of_overlays[view->overlay])
        return _(of_overlays[view->overlay]);
    if (player->twin)
        return _("Space\tnext\n←\tback\nh\tanother host on the right\ns\tclose\nq\tquit");
    if (view->focus == PANE_VARIABLES)
        return _("j k\tselect\nEnter\topen\nw\twho wrote it\nEsc\tlet go");
    if (view->focus == PANE_CALLS)
        return _("j k\tselect\nl\tclose\nw\twhat it waits for\nv\tits variables");
    if (view->focus != PANE_COUNT)
        return _("j k\tselect\nw\twhy\nEsc\tlet go\nz\tzoom\nTab\tnext pane");
    return view->timeline ? _("Space\tnext\n←\tback\nt\tclose\n?\thelp\nq\tquit") : NULL;
}

/* The most useful key at this step. */
static const char *key_of_step(struct player *player)
{
    const struct scene scene = player_scene(player);
    const bool hides_rewrite =
        trace_label(scene.trace, scene.label)->rewrite && !scene.layout->places[PANE_ENGINE].rows;
    if (player->in_quiz && player->view.caption)
        return _("Enter\tback to the quiz");
    if (player->tour)
        return _("T\tback to the tour");
    if (player->is_paste)
        return _("Esc\tgo back");
    if (player_callback(player) == SIZE_MAX && findings_by_now(&scene) > 1)
        return _("!\tall findings");
    const struct trace *main = &player->playback.trace;
    if (main->finished && trace_finish(main)->rule == RULE_AWAITS_REQUEST &&
        run_callbacks(scene.run, scene.run_step) == run_callback_count(scene.run))
        return _("c\tsend a request");
    if (hides_rewrite || (player->view.asked & pane_bit(PANE_ENGINE)))
        return hides_rewrite ? _("d\twhat the engine does") : _("d\thide the engine");
    return player->step ? _("w\twhy") : _("↓\tone small step");
}

static const char *key_to_go_on(const struct player *player)
{
    if (player_offers_higher_limit(player))
        return _("Enter\tgo on");
    if (player_callback(player) != SIZE_MAX || transition_is_moving(&player->transition))
        return player->view.hides_next ? _("Space\tthe answer") : _("Space\tnext");
    if (!player_offers_next(player))
        return _("Home\tstart again");
    return player->in_lecture ? _("Space\tnext") : _("Enter\tnext lesson");
}

/* At most five, and each works at this step. */
static const char *keys_of(struct player *player, struct buf *out)
{
    if (player->view.overlay == OVERLAY_SLIDES)
        return keys_of_slides(player, out);
    if (player->is_touring)
        return _("Space\tnext\n←\tback\nEsc\texplore");
    if (keys_of_mode(player))
        return keys_of_mode(player);
    const bool is_narrow = player->size.cols < STANDARD_COLS;
    const char *const keys[] = {
        key_to_go_on(player),
        player->step ? _("←\tback") : NULL,
        is_narrow && !player->in_quiz ? NULL : key_of_step(player),
        _("?\thelp"),
        player->has_contents ? _("q\tcontents") : _("q\tquit"),
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i])
            buf_printf(out, "%s\n", keys[i]);
    }
    return out->bytes;
}

static void draw_run(struct player *player, const struct view *view, struct grid *grid)
{
    const struct transition *transition = &player->transition;
    const struct scene to = scene_of_run(&player->playback, transition->to, view, &player->layout);
    if (!transition_is_moving(transition)) {
        screen_draw(&to, grid);
        return;
    }
    /* What is on its way to the stack has been revealed. */
    struct view revealed = *view;
    struct scene from =
        scene_of_run(&player->playback, transition->from, &revealed, &player->layout);
    revealed.hides_next &= from.running;
    motion_draw(from, &to, transition->into_ms, grid);
}

/* Compares the two runs as far as both are recorded, and says where they first differ. */
static void compare_pair(struct player *player)
{
    const struct playback *left = &player->playback;
    const struct playback *right = &player->twin->playback;
    enum comparison comparison;
    while ((comparison = divergence_compare(left, right, player->agreed + 1)) == RUNS_AGREE)
        player->agreed++;
    const size_t divergence = comparison == RUNS_DIFFER ? player->agreed + 1 : 0;
    const bool reached = divergence && divergence <= player_pair_place(player);
    player->view.divergence = reached || !player->view.hides_next ? divergence : 0;
    buf_truncate(&player->caption, 0);
    if (reached)
        divergence_say(left, right, divergence, &player->caption);
    else if (player->view.divergence)
        say(&player->caption, N_("The same so far. They will part at callback {n}."),
            .n = (int64_t)divergence);
    else if (comparison == RUNS_ENDED && !player->view.hides_next)
        buf_puts(&player->caption, _("Both hosts run the same callbacks, in the same order."));
}

void player_draw(struct player *player, struct grid *grid)
{
    const bool fits = grid->cols >= SMALLEST_COLS && grid->rows >= SMALLEST_ROWS;
    if (fits)
        player->size = (struct rect){ 0, 0, grid->cols, grid->rows };
    if (player->twin)
        compare_pair(player);
    SCOPED struct buf badge = { 0 };
    SCOPED struct buf keys = { 0 };
    SCOPED struct buf progress = { 0 };
    struct view view = player->view;
    view.deck = &player->deck;
    view.badge = badge_of(player, &badge);
    view.keys = keys_of(player, &keys);
    *(view.overlay >= OVERLAY_ASK_REPLACE ? &view.prompt : &view.message) =
        message_of(player, &progress);
    const bool is_moving = player_is_moving(player);
    const char *sentence = player_cue(player)->sentence;
    view.hides_words |= is_moving && view.hides_keys;
    view.has_tour_sentence = sentence && !is_moving && view.overlay != OVERLAY_SLIDES;
    view.caption = view.has_tour_sentence ? sentence : view.caption;
    player->drawn = grid;
    player->drawn_step = player->transition.from;
    view.paired =
        player->twin && fits && grid->cols >= STANDARD_COLS && view.overlay == OVERLAY_NONE;
    if (view.paired && !view.has_tour_sentence)
        view.caption = buf_text(&player->caption);
    draw_run(player, &view, grid);
    view.is_right = true;
    if (view.paired)
        draw_run(player->twin, &view, grid);
}
