#include "ui/moving.h"

#include "explain/words.h"
#include "view/layout/pane.h"
#include "view/panes/variable_rows.h"

#include <string.h>

enum {
    PAGE_ITEMS = 10
};

bool moving_seek_until(struct player *player, size_t *found,
                       bool (*stops)(const struct player *, size_t step))
{
    const struct trace *trace = &player->playback.trace;
    while (player->sought < trace->steps.count && !stops(player, player->sought))
        player->sought++;
    *found = MIN(player->sought, trace->steps.count - 1);
    return *found == player->sought || trace->finished;
}

static bool ends_printing_callback(const struct player *player, size_t step)
{
    const struct trace *trace = &player->playback.trace;
    const uint32_t from = trace->steps.items[player->step].event;
    return world_rests_at(trace, step) &&
           world_seen(trace, EVENT_OUTPUT, trace->steps.items[step].event) >
               world_seen(trace, EVENT_OUTPUT, from);
}

static bool ends_macrotask(const struct player *player, size_t step)
{
    const struct trace *trace = &player->playback.trace;
    if (trace_step_event(trace, step)->kind != EVENT_END)
        return false;
    const enum work work =
        trace_label(trace, trace_callback_event(trace, trace->steps.items[step].callback)->label)
            ->work;
    return work != WORK_TICK && !work_is_job(work);
}

static bool ends_own_code(const struct player *player, size_t step)
{
    const struct trace *trace = &player->playback.trace;
    return trace_step_event(trace, step)->kind == EVENT_END && trace->steps.items[step].statement;
}

static bool is_at_breakpoint(const struct player *player, size_t step)
{
    const struct trace *trace = &player->playback.trace;
    const struct event *event = trace_step_event(trace, step);
    const struct frame *frame = trace_frame(trace, event->frame);
    if (event->rule == RULE_DEBUGGER)
        return true;
    return event->kind == EVENT_STATEMENT && !rule_is_finer_step(event->rule) &&
           view_breakpoint(&player->view, (struct position){ frame->source, frame->line });
}

static bool seek_output(struct player *player, size_t *found)
{
    return moving_seek_until(player, found, ends_printing_callback);
}

static bool seek_macrotask(struct player *player, size_t *found)
{
    return moving_seek_until(player, found, ends_macrotask);
}

static bool seek_own_code(struct player *player, size_t *found)
{
    return moving_seek_until(player, found, ends_own_code);
}

static bool may_have_breakpoint(const struct player *player)
{
    for (uint32_t source = 1; source <= player->playback.trace.sources.count; source++) {
        if (strstr(playback_file(&player->playback, source)->text, "debugger"))
            return true;
    }
    return player->view.breakpoints.count > 0;
}

static bool seek_breakpoint(struct player *player, size_t *found)
{
    return moving_seek_until(player, found, is_at_breakpoint);
}

void moving_jump(struct player *player, enum action action)
{
    player->playing = false;
    if (action == ACTION_CONFIRM && !may_have_breakpoint(player))
        player_tell(player, N_("There is no breakpoint: b sets one."));
    else
        player_seek(player,
                    action == ACTION_TO_OUTPUT      ? seek_output
                    : action == ACTION_TO_MACROTASK ? seek_macrotask
                    : action == ACTION_TO_OWN_CODE  ? seek_own_code
                                                    : seek_breakpoint,
                    player->step + 1, false);
}

void moving_toggle_breakpoint(struct player *player, struct position position)
{
    struct position *existing = view_breakpoint(&player->view, position);
    if (existing) {
        *existing = player->view.breakpoints.items[--player->view.breakpoints.count];
    } else {
        vec_push(&player->view.breakpoints, position);
        player_tell(player, N_("Enter runs to the next breakpoint."));
    }
}

void moving_focus(struct player *player, enum pane pane)
{
    struct view *view = &player->view;
    const struct scene before = player_scene(player);
    const bool has_subject = view->focus != PANE_COUNT && pane_type_of(view->focus)->scope;
    view->pinned_scope = pane == PANE_VARIABLES && has_subject ? variables_scope(&before) : 0;
    view->timeline = false;
    view->zoomed &= pane != PANE_COUNT;
    view->focus = PANE_COUNT;
    if (pane == PANE_COUNT)
        return;
    const bool zoomed = view->zoomed;
    view->zoomed = false;
    const struct scene scene = player_scene(player);
    const struct pane_type *type = pane_type_of(pane);
    view->selected = 0;
    view->focus = type->current ? pane : PANE_COUNT;
    view->selected = type->current ? type->current(&scene) : pane_first_item(&scene, pane);
    view->focus = pane;
    view->zoomed = zoomed;
}

/* Tab goes round the panes of the whole stage, even while one of them is zoomed. */
void moving_change_focus(struct player *player, enum action action)
{
    struct view *view = &player->view;
    const bool zoomed = view->zoomed;
    view->zoomed = view->timeline = false;
    const struct stage *stage = player_scene(player).stage;
    enum pane pane = action == ACTION_LET_GO ? PANE_COUNT : view->focus;
    while (action != ACTION_LET_GO) {
        pane =
            (enum pane)((pane + (action == ACTION_FOCUS_NEXT ? 1 : PANE_COUNT)) % (PANE_COUNT + 1));
        if (pane == PANE_COUNT ||
            ((pane_type_of(pane)->flags & PANE_SELECTS) && stage->places[pane].rows > 1))
            break;
    }
    view->zoomed = zoomed;
    moving_focus(player, pane);
}

void moving_scroll(struct player *player, enum action action)
{
    struct view *view = &player->view;
    if (view->focus == PANE_COUNT)
        moving_focus(player, PANE_SOURCE);
    const struct scene scene = player_scene(player);
    const bool down = action == ACTION_ITEM_DOWN || action == ACTION_PAGE_DOWN;
    const size_t distance = action == ACTION_PAGE_DOWN || action == ACTION_PAGE_UP ? PAGE_ITEMS : 1;
    const size_t last = pane_last_selectable(&scene, view->focus);
    const size_t now = MIN(view->selected, last);
    view->scrolled_to = pane_first_item(&scene, view->focus);
    view->scrolled = view->focus;
    view->selected = down ? MIN(now + distance, last) : MAX(now, distance) - distance;
}

void moving_zoom(struct player *player, enum action action)
{
    (void)action;
    if (player->view.focus == PANE_COUNT)
        moving_focus(player, PANE_SOURCE);
    player->view.zoomed = !player->view.zoomed;
    player->view.scrolled = PANE_COUNT;
}
