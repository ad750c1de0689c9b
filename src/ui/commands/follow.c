/* Following one async call past its await. */
#include "explain/names.h"
#include "ui/commands/commands.h"
#include "view/screens/answer.h"

/* While the run is still being recorded, any async call may have an await ahead of it. */
static bool may_resume(const struct trace *trace, uint32_t call, uint32_t event_index)
{
    const struct event_indexes *awaits = &trace_container(trace, call)->awaits;
    if (!awaits->count || !state_is_open(trace, call, event_index))
        return false;
    const uint32_t placed =
        trace_entry(trace, trace->events.items[*vec_last(awaits)].entry)->placed;
    return !trace->finished || world_stay(trace, placed)->left > event_index;
}

/* If a call will not resume, the call that awaits it is followed instead. */
static uint32_t able_to_resume(const struct scene *scene, uint32_t call)
{
    const struct await_path path = state_await_path(scene->trace, call, scene->event_index);
    for (size_t i = path.count; i-- > 0;) {
        if (may_resume(scene->trace, path.containers[i], scene->event_index))
            return path.containers[i];
    }
    return 0;
}

/* The selected call, or the innermost on the stack, or else the last one to have been suspended. */
static uint32_t call_at_hand(const struct scene *scene)
{
    const struct trace *trace = scene->trace;
    uint32_t call = able_to_resume(scene, question_call(scene));
    uint32_t frame = scene->callback ? trace->steps.items[scene->step].frame : 0;
    for (; frame && !call; frame = trace_frame(trace, frame)->parent)
        call = able_to_resume(scene, trace_call_of(trace, trace_frame(trace, frame)->scope));
    if (!call)
        call = able_to_resume(scene, state_resumed_by(trace, scene->label));
    for (size_t i = trace->calls.count; i > 0 && !call; i--) {
        if (state_is_open(trace, trace->calls.items[i - 1], scene->event_index))
            call = able_to_resume(scene, trace->calls.items[i - 1]);
    }
    return call;
}

/* A call shows on the stack one step after its BEGIN. */
static bool resumes_followed(const struct player *player, size_t step)
{
    const struct thread_step at = run_step(&player->playback, step);
    const struct trace *trace = &at.thread->trace;
    if (trace->thread != player->followed_thread)
        return false;
    const struct event *before = trace_step_event(trace, at.step - 1);
    return before->kind == EVENT_BEGIN &&
           state_resumed_by(trace, before->label) == player->followed;
}

static void tell_arrival(struct player *player)
{
    SCOPED struct buf name = { 0 };
    name_call(&run_thread(&player->playback, player->followed_thread)->trace, player->followed,
              FULL_NAME_COLS, &name);
    buf_truncate(&player->message, 0);
    say(&player->message,
        resumes_followed(player, player->step) ? N_("Followed {who} past its await.")
                                               : N_("{Who} never went on."),
        .who = buf_text(&name));
}

void follow_call(struct player *player, enum action action UNUSED)
{
    const struct scene scene = player_scene(player);
    player->playing = false;
    player->followed = call_at_hand(&scene);
    player->followed_thread = scene.trace->thread;
    if (!player->followed) {
        player_tell(player, N_("No call has an await to come back from."));
        return;
    }
    player_jump(player, resumes_followed, tell_arrival);
}
