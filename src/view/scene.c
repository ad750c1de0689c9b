#include "view/scene.h"

struct view view_default(void)
{
    return (struct view){ .focus = PANE_COUNT, .scrolled = PANE_COUNT };
}

struct position *view_breakpoint(const struct view *view, struct position position)
{
    vec_each (struct position, breakpoint, &view->breakpoints) {
        if (breakpoint->source == position.source && breakpoint->line == position.line)
            return breakpoint;
    }
    return NULL;
}

uint32_t *view_toggled(const struct view *view, uint32_t slot)
{
    vec_each (uint32_t, toggled, &view->toggled) {
        if (*toggled == slot)
            return toggled;
    }
    return NULL;
}

struct scene scene_at(const struct playback *playback, size_t step, const struct view *view,
                      struct stage *stage)
{
    const struct trace *trace = &playback->trace;
    const uint32_t moment = trace->steps.items[step].event;
    const struct event *event = &trace->events.items[moment];
    const bool ended = event->kind == EVENT_END;
    const size_t callback =
        ended ? trace->steps.items[step].callback : world_running(trace, moment);
    return (struct scene){
        .playback = playback,
        .trace = trace,
        .view = view,
        .stage = stage,
        .step = step,
        .event = event,
        .moment = moment,
        .time = event->time,
        .news = world_news_since(trace, step),
        .callback = callback,
        .label = callback ? trace_callback_event(trace, callback)->label : 0,
        .running = callback && !ended,
        .in_browser = playback->scenario.host == HOST_BROWSER,
    };
}

const struct event *scene_origin(const struct scene *scene)
{
    const uint32_t placed =
        scene->callback ? trace_callback(scene->trace, scene->callback)->placed : 0;
    const struct event *origin = &scene->trace->events.items[placed];
    if (!placed || !lane_is_queue(origin->lane))
        return NULL;
    /* Of the listeners that one task calls, only the first has come from its queue. */
    const uint32_t left = world_stay(scene->trace, placed)->left;
    return &scene->trace->events.items[left] == trace_callback_event(scene->trace, scene->callback)
               ? origin
               : NULL;
}

const struct event *scene_next(const struct scene *scene)
{
    if (scene->view->hides_next || scene->view->quiz)
        return NULL;
    return world_next_begin(scene->trace, scene->step);
}
