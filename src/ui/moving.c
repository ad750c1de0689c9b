#include "ui/moving.h"

#include "explain/words.h"
#include "ui/terminal.h"
#include "view/panes.h"

#include <ctype.h>

enum {
    PAGE_ITEMS = 10,
    LARGEST_NUMBER = 99999999
};

/*
 * `sought` is the first step that has not been looked at. A jump that finds nothing ends
 * the run.
 */
static bool seek_until(struct player *player, size_t *found,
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

static bool is_at_breakpoint(const struct player *player, size_t step)
{
    const struct event *event = trace_step_event(&player->playback.trace, step);
    const struct frame *frame = trace_frame(&player->playback.trace, event->frame);
    return event->kind == EVENT_STATEMENT &&
           view_breakpoint(&player->view, (struct position){ frame->source, frame->line });
}

static bool seek_output(struct player *player, size_t *found)
{
    return seek_until(player, found, ends_printing_callback);
}

static bool seek_macrotask(struct player *player, size_t *found)
{
    return seek_until(player, found, ends_macrotask);
}

static bool seek_breakpoint(struct player *player, size_t *found)
{
    return seek_until(player, found, is_at_breakpoint);
}

void moving_jump(struct player *player, int key)
{
    player->playing = false;
    if (key == '\n' && !player->view.breakpoints.count)
        player_tell(player, N_("There is no breakpoint: b sets one."));
    else
        player_seek(player,
                    key == 'n'   ? seek_output
                    : key == 'm' ? seek_macrotask
                                 : seek_breakpoint,
                    player->step + 1, false);
}

static struct scene scene_now(const struct player *player)
{
    return scene_at(&player->playback, player->step, &player->view);
}

static void show_prompt(struct player *player)
{
    const bool for_line = player->view.overlay == OVERLAY_ASK_LINE;
    say(&player->message,
        for_line ? N_("Set or clear a breakpoint at line: ") : N_("This is step {n}. Go to step: "),
        (struct blanks){ .n = (int64_t)player->step });
    if (player->view.choice)
        buf_printf(&player->message, "%zu", player->view.choice - 1);
    buf_putc(&player->message, '_');
}

/* While a number is typed, `choice` is that number plus 1. */
void moving_ask_number(struct player *player, int key)
{
    const struct scene scene = scene_now(player);
    player_open(player, key == 'b' ? OVERLAY_ASK_LINE : OVERLAY_ASK_STEP);
    if (key == 'b' && player->view.focus == PANE_SOURCE)
        player->view.choice = source_line_of_item(&scene, player->view.selected) + 1;
    show_prompt(player);
}

static void toggle_breakpoint(struct player *player, uint32_t line)
{
    const struct scene scene = scene_now(player);
    const struct position position = { MAX(source_position(&scene).source, 1), line };
    struct position *existing = view_breakpoint(&player->view, position);
    if (line == 0 || line > playback_file(&player->playback, position.source)->line_starts.count) {
        player_tell(player, N_("There is no such line."));
    } else if (existing) {
        *existing = player->view.breakpoints.items[--player->view.breakpoints.count];
    } else {
        vec_push(&player->view.breakpoints, position);
        player_tell(player, N_("Enter runs to the next breakpoint."));
    }
}

void moving_press_in_prompt(struct player *player, int key)
{
    struct view *view = &player->view;
    const size_t number = MAX(view->choice, 1) - 1;
    const enum overlay asked = view->overlay;
    if (key >= '0' && key <= '9') {
        view->choice = MIN(number * 10 + (size_t)(key - '0'), LARGEST_NUMBER) + 1;
    } else if (key == PRESS_BACKSPACE) {
        view->choice = number < 10 ? 0 : number / 10 + 1;
    } else {
        view->overlay = OVERLAY_NONE;
        if (key == '\n' && view->choice && asked == OVERLAY_ASK_LINE)
            toggle_breakpoint(player, (uint32_t)number);
        else if (key == '\n' && view->choice)
            player_go(player, number);
        return;
    }
    show_prompt(player);
}

static void focus(struct player *player, enum pane pane)
{
    const struct scene scene = scene_now(player);
    const struct pane_type *type = pane == PANE_COUNT ? NULL : pane_type_of(pane);
    player->view.focus = pane;
    player->view.selected = type && type->follow ? type->follow(&scene) : 0;
    player->view.zoomed &= type != NULL;
    player->view.timeline = false;
    if (type)
        player_tell(player, N_("j k select, z zooms, w asks why, Tab moves on, Esc lets go."));
}

void moving_change_focus(struct player *player, int key)
{
    const struct scene scene = scene_now(player);
    enum pane pane = key == PRESS_ESCAPE ? PANE_COUNT : player->view.focus;
    while (key != PRESS_ESCAPE) {
        pane = (enum pane)((pane + (key == '\t' ? 1 : PANE_COUNT)) % (PANE_COUNT + 1));
        if (pane == PANE_COUNT || (pane != PANE_RING && pane_is_shown(&scene, pane)))
            break;
    }
    focus(player, pane);
}

void moving_scroll(struct player *player, int key)
{
    struct view *view = &player->view;
    if (view->focus == PANE_COUNT)
        focus(player, PANE_SOURCE);
    const struct scene scene = scene_now(player);
    const size_t last = pane_last_selectable(&scene, view->focus);
    const size_t distance = isupper(key) ? PAGE_ITEMS : 1;
    const size_t now = MIN(view->selected, last);
    view->selected =
        tolower(key) == 'j' ? MIN(now + distance, last) : MAX(now, distance) - distance;
}

void moving_zoom(struct player *player, int key)
{
    (void)key;
    if (player->view.zoomed) {
        player->view.zoomed = false;
        return;
    }
    if (player->view.focus == PANE_COUNT)
        focus(player, PANE_SOURCE);
    player->view.zoomed = true;
}
