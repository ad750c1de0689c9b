/*
 * Finds an uncaught error that a `try` was meant to catch:
 *
 *     try { setTimeout(() => { throw error; }); } catch { … }
 */
#include "findings/detection.h"

enum {
    MOST_LINKS = 16
};

static bool is_guarded(TSNode node)
{
    for (TSNode parent = ts_node_parent(node);
         !ts_node_is_null(parent) && !syntax_is_function(syntax_kind(parent));
         node = parent, parent = ts_node_parent(parent)) {
        if (syntax_kind(parent) == NODE_TRY && ts_node_eq(node, syntax_field(parent, "body")) &&
            !ts_node_is_null(syntax_field(parent, "handler")))
            return true;
    }
    return false;
}

/*
 * The step of a statement inside a `try`, of those that were on the stack at a step; or 0. A `try`
 * round an await does catch a rejection.
 */
static size_t guarded_step(const struct detection *detection, size_t step, bool is_rejection)
{
    const struct trace *trace = detection->trace;
    uint32_t depth = UINT32_MAX;
    for (; step && trace_step_event(trace, step)->kind != EVENT_BEGIN; step--) {
        const struct event *event = trace_step_event(trace, step);
        if (event->kind != EVENT_STATEMENT || trace_depth(trace, event->frame) >= depth)
            continue;
        depth = trace_depth(trace, event->frame);
        const TSNode node = detection_statement_node(detection, event);
        const char *text = detection_text(detection, event);
        if (is_guarded(node) && !(is_rejection && span_contains(text, span_of(node), "await")))
            return step;
    }
    return 0;
}

/* Goes back through the runtime's own callbacks, and through the awaits of one call. */
static size_t guarded_origin(const struct detection *detection, size_t callback, bool is_rejection)
{
    const struct trace *trace = detection->trace;
    for (size_t links = 0; callback && links < MOST_LINKS; links++) {
        const uint32_t placed = trace_callback(trace, callback)->placed;
        if (!placed)
            break;
        const uint32_t origin = world_first_placed(trace, placed);
        const size_t step = world_step_showing(trace, origin) - 1;
        const size_t found = guarded_step(detection, step, is_rejection);
        const bool resumes =
            work_is_await(trace_label(trace, trace_label_id(trace, callback))->work);
        callback = world_running(trace, origin);
        const struct label *label = trace_label(trace, trace_label_id(trace, callback));
        if (found || !(label->internal || (resumes && work_is_await(label->work))))
            return found;
    }
    return 0;
}

static void check_error(struct detection *detection, uint32_t frame, bool is_rejection)
{
    const struct trace *trace = detection->trace;
    const size_t thrown = detection_line(detection, frame, true);
    const size_t cause =
        guarded_origin(detection, trace->steps.items[thrown].callback, is_rejection);
    if (cause)
        detection_add(detection, (struct finding){
                                     .rule = RULE_MISSED_CATCH,
                                     .cause = cause,
                                     .frame = frame,
                                     .what = { REFERS_TO_LINE, trace->steps.items[cause].frame },
                                 });
}

void detect_missed_catch(struct detection *detection)
{
    const struct event *step = detection->event;
    if (step->kind == EVENT_FINISH && (step->rule == RULE_UNCAUGHT || step->rule == RULE_UNHANDLED))
        check_error(detection, step->frame, step->rule == RULE_UNHANDLED);
    for (uint32_t at = detection->first_change; at < detection->event_index; at++) {
        const struct event *note = &detection->trace->events.items[at];
        if (note->kind == EVENT_NOTE && note->rule == RULE_THROWN)
            check_error(detection, detection->trace->steps.items[detection->step - 1].frame, false);
    }
}
