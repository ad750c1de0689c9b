/* The `w` key: why this order, who wrote this value, and what that call waits for. And `!`. */
#include "ui/commands/commands.h"
#include "view/screens/answer.h"
#include "view/screens/parts.h"

/* The first row that leads to a further question is chosen. */
static void open_answer(struct player *player)
{
    const struct scene scene = player_scene(player);
    FREED_BY(answer_free) struct answer answer = answer_at(&scene);
    player_open(player, OVERLAY_WHY);
    for (size_t i = answer.rows.count; i-- > 0;) {
        if (answer.rows.items[i].leads_to.kind != ASKS_ORDER)
            player->view.choice = i;
    }
}

void ask_why(struct player *player, enum action action UNUSED)
{
    struct cause_subject subject;
    const struct scene scene = player_scene(player);
    player->view.question = question_at(&scene);
    player->view.asked_thread = scene.trace->thread;
    if (player->view.question.kind != ASKS_ORDER)
        open_answer(player);
    else if (why_subject(&scene, &subject))
        player_open(player, OVERLAY_WHY);
    else
        player_tell(player, N_("Nothing has run yet. Press Space first."));
}

void ask_findings(struct player *player, enum action action UNUSED)
{
    const struct scene scene = player_scene(player);
    player->view.question = (struct question){ .kind = ASKS_FINDINGS };
    player->view.asked_thread = 0;
    if (findings_by_now(&scene))
        player_open(player, OVERLAY_WHY);
    else
        player_tell(player, N_("No findings up to this step."));
}

void ask_show_preset(struct player *player, enum view_preset preset)
{
    static const unsigned panes[PRESET_COUNT] = { [PRESET_VARIABLES] = 1U << PANE_VARIABLES,
                                                  [PRESET_PROMISES] = 1U << PANE_PROMISES,
                                                  [PRESET_ENGINE] = 1U << PANE_ENGINE };
    struct view *view = &player->view;
    view->timeline = preset == PRESET_TIMELINE;
    view->calls = preset == PRESET_CALLS;
    view->asked |= panes[preset];
    if (preset != PRESET_WHY)
        return;
    player_settle(player);
    view->overlay = OVERLAY_NONE;
    ask_why(player, ACTION_WHY);
    buf_truncate(&player->message, 0);
}

static void press_in_answer(struct player *player, enum action action)
{
    const struct scene scene = player_scene(player);
    FREED_BY(answer_free) struct answer answer = answer_at(&scene);
    const bool stays = player_choose(player, action, MAX(answer.rows.count, 1));
    const struct answer_row *row =
        answer.rows.count ? &answer.rows.items[player->view.choice] : NULL;
    if (!stays && row && action == ACTION_CONFIRM) {
        player->view.focus = PANE_COUNT;
        player->view.zoomed = false;
        player_go(player, row->step);
    } else if (!stays && row && action == ACTION_WHY && row->leads_to.kind != ASKS_ORDER) {
        player->view.question = row->leads_to;
        player->view.asked_thread = run_step(scene.run, row->step).thread->trace.thread;
        open_answer(player);
    } else if (action == ACTION_CALLS) {
        panes_show_calls(player, true);
    }
}

static void press_in_causes(struct player *player, enum action action)
{
    const struct scene shown = player_scene(player);
    struct view view;
    const struct scene scene = question_scene(&shown, &view);
    struct cause_subject subject;
    struct causes causes = { .count = 1, .links[0].thread = scene.run };
    if (why_subject(&scene, &subject))
        causes_of(scene.playback, subject, &causes);
    if (!player_choose(player, action, causes.count) && action == ACTION_CONFIRM) {
        const struct link *link = &causes.links[player->view.choice];
        player_go(player, run_step_of(link->thread, link->step));
    }
}

void ask_choose(struct player *player, enum action action)
{
    if (action == ACTION_FINDINGS && player->view.question.kind != ASKS_FINDINGS) {
        player_open(player, OVERLAY_NONE);
        ask_findings(player, action);
    } else if (action == ACTION_VARIABLES) {
        player_open(player, OVERLAY_NONE);
        player->view.focus = PANE_COUNT;
        panes_toggle(player, action);
    } else {
        (player->view.question.kind == ASKS_ORDER ? press_in_causes : press_in_answer)(player,
                                                                                       action);
    }
}
