/* Finds a listener that one click has run twice, as a label passes the click on to its input. */
#include "findings/detection.h"

enum {
    CALLBACKS_SEARCHED = 64
};

static bool ran_alike(const struct trace *trace, size_t one, size_t other)
{
    const struct callback *a = trace_callback(trace, one);
    const struct callback *b = trace_callback(trace, other);
    bool is_alike = a->end - a->begin == b->end - b->begin;
    for (size_t i = 1; is_alike && i < a->end - a->begin; i++)
        is_alike = trace_step_event(trace, a->begin + i)->start ==
                   trace_step_event(trace, b->begin + i)->start;
    return is_alike;
}

/* A listener that looks at the event's target takes another way the second time, and is sound. */
void detect_second_click(struct detection *detection)
{
    const struct trace *trace = detection->trace;
    if (detection->event->kind != EVENT_END)
        return;
    const struct event *second = trace_callback_event(trace, detection->callback);
    const struct label *label = trace_label(trace, second->label);
    /* One on the whole page, whose number is 0, expects every click. */
    if (label->work != WORK_INPUT || label->internal ||
        str_starts(trace_text(trace, label->target), "0 ") ||
        !str_equal(trace_text(trace, label->api), "click"))
        return;
    bool is_other_event = second->rule == RULE_NEXT_EVENT;
    for (size_t i = detection->callback - 1; i > 0 && detection->callback - i < CALLBACKS_SEARCHED;
         i--) {
        const struct event *first = trace_callback_event(trace, i);
        if (first->entry != second->entry && !work_is_job(trace_label(trace, first->label)->work))
            break;
        if (is_other_event && first->label == second->label &&
            ran_alike(trace, i, detection->callback))
            detection_add(detection, (struct finding){ .rule = RULE_SECOND_CLICK,
                                                       .cause = trace_callback(trace, i)->begin,
                                                       .label = second->label,
                                                       .who = { REFERS_TO_LABEL, second->label } });
        is_other_event |= first->rule == RULE_NEXT_EVENT;
    }
}
