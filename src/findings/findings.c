#include "findings/search.h"

/* The cause of a lost click is the last change to the page. */
static struct finding finding_in_note(const struct search *search, const struct event *note)
{
    const struct trace *trace = search->trace;
    const struct event *change = note->rule == RULE_ELEMENT_WENT_AWAY
                                     ? world_last(trace, EVENT_DIRTY, index_of_event(trace, note))
                                     : NULL;
    const size_t cause =
        change ? world_step_showing(trace, index_of_event(trace, change)) - 1 : (size_t)note->value;
    const struct step *step = &trace->steps.items[cause];
    const bool is_at_cause =
        change || note->rule == RULE_LOST_WRITE || note->rule == RULE_UNREAD_STREAM;
    const bool is_elsewhere =
        trace_frame(trace, step->frame)->line != trace_frame(trace, note->frame)->line;
    return (struct finding){
        .rule = note->rule,
        .cause = cause,
        .frame = is_at_cause ? step->frame : note->frame,
        .who = is_elsewhere
                   ? (struct reference){ REFERS_TO_LINE, step->frame }
                   : (struct reference){ REFERS_TO_LABEL, trace_label_id(trace, step->callback) },
        .what = { REFERS_TO_TEXT, note->text },
    };
}

/* What only the library can see, it records as a note. */
static void detect_notes(struct search *search)
{
    for (uint32_t at = search->first_change; at < search->event_index; at++) {
        const struct event *note = &search->trace->events.items[at];
        if (note->kind == EVENT_NOTE && rule_kinds[note->rule] == FINDING_RULE)
            search_add(search, finding_in_note(search, note));
    }
}

static detector *const detectors[] = {
    detect_notes,        detect_dropped_promises, detect_conflicts,  detect_blocking,
    detect_second_click, detect_missed_catch,     detect_bad_ending,
};

void findings_update(struct findings *findings, const struct trace *trace,
                     struct file *const *files)
{
    for (size_t step = MAX(findings->steps_searched, 1); step < trace->steps.count; step++) {
        struct search search = {
            .findings = findings,
            .trace = trace,
            .files = files,
            .step = step,
            .callback = trace->steps.items[step].callback,
            .event = trace_step_event(trace, step),
            .event_index = trace->steps.items[step].event,
            .first_change = trace->steps.items[step - 1].event + 1,
        };
        for (size_t i = 0; i < COUNT_OF(detectors) && search.callback; i++)
            detectors[i](&search);
    }
    findings->steps_searched = trace->steps.count;
}

void findings_free(struct findings *findings)
{
    vec_free(&findings->all);
    vec_free(&findings->holds);
    *findings = (struct findings){ 0 };
}

size_t findings_up_to(const struct findings *findings, size_t step)
{
    return count_up_to(findings->all.items, findings->all.count, sizeof(struct finding),
                       offsetof(struct finding, step), (uint32_t)step);
}

bool findings_next(const struct findings *findings, size_t step, const struct finding **finding)
{
    const size_t end = findings_up_to(findings, step);
    size_t next = *finding ? (size_t)(*finding - findings->all.items) + 1
                           : findings_up_to(findings, MAX(step, 1) - 1);
    while (next < end && findings->all.items[next].is_repeat)
        next++;
    *finding = next < end ? &findings->all.items[next] : NULL;
    return *finding != NULL;
}

size_t findings_distinct(const struct findings *findings, size_t step)
{
    size_t count = 0;
    for (size_t i = findings_up_to(findings, step); i > 0; i--)
        count += !findings->all.items[i - 1].is_repeat;
    return count;
}

/* A wrong result is graver than a wait, and a long wait than a short one. Only waits have a time.
 */
static bool is_graver(const struct finding *finding, const struct finding *other)
{
    return other->time && (!finding->time || finding->time > other->time);
}

/* Of two that are as grave, the earlier is the likelier cause of the other. */
const struct finding *findings_at(const struct findings *findings, const struct trace *trace,
                                  size_t step)
{
    const bool at_end = trace_step_event(trace, step)->kind == EVENT_FINISH;
    const size_t after = at_end || !step ? 0 : world_previous_rest(trace, step);
    const size_t end = findings_up_to(findings, step);
    const struct finding *gravest = NULL;
    for (size_t i = findings_up_to(findings, after); i < end; i++) {
        if (!gravest || is_graver(&findings->all.items[i], gravest))
            gravest = &findings->all.items[i];
    }
    return gravest;
}

struct position finding_position(const struct finding *finding, const struct trace *trace)
{
    const struct frame *frame = trace_frame(trace, finding->frame);
    const struct label *label = trace_label(trace, finding->label);
    while (!frame->source && frame->parent)
        frame = trace_frame(trace, frame->parent);
    return frame->source ? (struct position){ frame->source, frame->line }
                         : (struct position){ label->source, label->line };
}
