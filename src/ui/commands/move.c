/* Moving through a run: by steps, by jumps, to breakpoints, and by autoplay. */
#include "ui/commands/commands.h"

#include <math.h>

enum {
    FASTEST = 4,
    SLOWEST = -2
};

static bool ends_printing_callback(const struct player *player, size_t step)
{
    const struct playback *run = &player->playback;
    return run_rests_at(run, step) &&
           run_seen(run, EVENT_OUTPUT, step) > run_seen(run, EVENT_OUTPUT, player->step);
}

static bool ends_macrotask(const struct player *player, size_t step)
{
    const struct thread_step at = run_step(&player->playback, step);
    const struct trace *trace = &at.thread->trace;
    if (trace_step_event(trace, at.step)->kind != EVENT_END)
        return false;
    const enum work work =
        trace_label(trace, trace_label_id(trace, trace->steps.items[at.step].callback))->work;
    return work != WORK_TICK && !work_is_job(work);
}

static bool ends_own_code(const struct player *player, size_t step)
{
    const struct thread_step at = run_step(&player->playback, step);
    const struct trace *trace = &at.thread->trace;
    return trace_step_event(trace, at.step)->kind == EVENT_END &&
           trace->steps.items[at.step].statement;
}

static bool is_at_breakpoint(const struct player *player, size_t step)
{
    const struct thread_step at = run_step(&player->playback, step);
    const struct event *event = trace_step_event(&at.thread->trace, at.step);
    const struct frame *frame = trace_frame(&at.thread->trace, event->frame);
    if (event->rule == RULE_DEBUGGER)
        return true;
    return event->kind == EVENT_STATEMENT && rule_kinds[event->rule] != SUBSTEP_RULE &&
           view_breakpoint(&player->view, (struct position){ frame->source, frame->line });
}

static bool may_have_breakpoint(const struct player *player)
{
    for (uint32_t source = 1; source <= player->playback.trace.sources.count; source++) {
        if (strstr(playback_file(&player->playback, source)->text, "debugger"))
            return true;
    }
    return player->view.breakpoints.count > 0;
}

void move_jump(struct player *player, enum action action)
{
    player->playing = false;
    if (action == ACTION_CONFIRM && !may_have_breakpoint(player))
        player_tell(player, N_("There is no breakpoint: b sets one."));
    else
        player_jump(player,
                    action == ACTION_TO_OUTPUT      ? ends_printing_callback
                    : action == ACTION_TO_MACROTASK ? ends_macrotask
                    : action == ACTION_TO_OWN_CODE  ? ends_own_code
                                                    : is_at_breakpoint,
                    NULL);
}

void move_toggle_breakpoint(struct player *player, struct position position)
{
    struct position *existing = view_breakpoint(&player->view, position);
    if (existing) {
        *existing = player->view.breakpoints.items[--player->view.breakpoints.count];
    } else {
        vec_push(&player->view.breakpoints, position);
        player_tell(player, N_("Enter runs to the next breakpoint."));
    }
}

/* In a vote, one press shows the answer, and the next runs it. */
void move_next(struct player *player, enum action action UNUSED)
{
    const bool at_end = player_callback(player) == SIZE_MAX;
    if (player->view.hides_next && !at_end)
        player->view.hides_next = false;
    else if (player->in_lecture && player_offers_next(player) && !player->was_moving)
        slides_follow_run(player);
    else
        player_next(player);
}

void move_to(struct player *player, enum action action)
{
    player->playing = false;
    if (action == ACTION_PREVIOUS && player->in_lecture && !player->step && !player->is_touring)
        slides_precede_run(player);
    else if (action == ACTION_PREVIOUS && !player_steps_by_statement(player))
        player_go(player, run_previous_rest(&player->playback, player->step));
    else if (action == ACTION_STEP_ON)
        player_move_to(player, player->step + 1);
    else if (action == ACTION_STEP_BACK || action == ACTION_PREVIOUS)
        player_go(player, MAX(player->step, 1) - 1);
    else
        player_go(player, action == ACTION_TO_END ? SIZE_MAX : 0);
}

void move_present(struct player *player, enum action action)
{
    if (action == ACTION_AUTOPLAY) {
        player->playing = !player->playing;
        player->due_ms = player->now_ms;
    } else if (action == ACTION_VOTE) {
        player->playing = false;
        player->view.hides_next = player->view.voting = !player->view.voting;
    } else {
        player->speed = CLAMP(player->speed + (action == ACTION_SLOWER ? -1 : 1), SLOWEST, FASTEST);
        if (!player->playing)
            buf_printf(&player->message, "%s %gx", _("The pace of motion and autoplay:"),
                       ldexp(1, player->speed));
    }
}
