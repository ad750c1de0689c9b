/* Finds a listener that one click has run twice, as a label passes the click on to its input. */
#include "findings/search.h"

static size_t length_of(const struct trace *trace, size_t callback)
{
    return trace_callback(trace, callback)->end - trace_callback(trace, callback)->begin;
}

/* A listener that looks at the event's target takes another way the second time, and is sound. */
void detect_second_click(struct search *search)
{
    const struct trace *trace = search->trace;
    if (search->event->kind != EVENT_END)
        return;
    const struct event *second = trace_callback_event(trace, search->callback);
    const struct label *label = trace_label(trace, second->label);
    if (label->work != WORK_INPUT || label->internal ||
        !str_equal(trace_text(trace, label->api), "click"))
        return;
    for (size_t i = search->callback - 1; i > 0; i--) {
        const struct event *first = trace_callback_event(trace, i);
        if (first->entry != second->entry && !work_is_job(trace_label(trace, first->label)->work))
            break;
        if (first->label == second->label &&
            length_of(trace, i) == length_of(trace, search->callback))
            search_add(search, (struct finding){ .rule = RULE_SECOND_CLICK,
                                                 .cause = trace_callback(trace, i)->begin,
                                                 .label = second->label,
                                                 .who = { REFERS_TO_LABEL, second->label } });
    }
}
