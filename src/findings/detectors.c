/* Runs each detector over the steps that are new. */
#include "findings/detection.h"

/* Two calls of one helper differ only further down their stacks. */
static void find_difference(const struct trace *trace, uint32_t *one, uint32_t *other)
{
    while (*one && *other && trace_frame(trace, *one)->line == trace_frame(trace, *other)->line) {
        *one = trace_frame(trace, *one)->parent;
        *other = trace_frame(trace, *other)->parent;
    }
}

/* The cause of a lost click is the last change to the page. */
static struct finding finding_in_note(const struct trace *trace, const struct event *note)
{
    const struct event *change = note->rule == RULE_ELEMENT_WENT_AWAY
                                     ? world_last(trace, EVENT_DIRTY, index_of_event(trace, note))
                                     : NULL;
    const size_t cause =
        change ? world_step_showing(trace, index_of_event(trace, change)) - 1 : (size_t)note->value;
    const struct step *step = &trace->steps.items[cause];
    struct finding finding = { .rule = note->rule,
                               .cause = cause,
                               .frame = change ? step->frame : note->frame,
                               .who = { REFERS_TO_LABEL, trace_label_id(trace, step->callback) },
                               .what = { REFERS_TO_TEXT, note->text } };
    uint32_t first = step->frame;
    uint32_t second = note->frame;
    find_difference(trace, &first, &second);
    if (note->rule == RULE_LATE_HEADERS && trace_frame(trace, first)->line &&
        trace_frame(trace, second)->line) {
        finding.frame = second;
        finding.who = (struct reference){ REFERS_TO_LINE, first };
    }
    return finding;
}

/* What only the library can see, it records as a note. */
static void detect_notes(struct detection *detection)
{
    for (uint32_t at = detection->first_change; at < detection->event_index; at++) {
        const struct event *note = &detection->trace->events.items[at];
        if (note->kind == EVENT_NOTE && rule_kinds[note->rule] == FINDING_RULE)
            detection_add(detection, finding_in_note(detection->trace, note));
    }
}

static detector *const detectors[] = {
    detect_notes,        detect_dropped_promises, detect_conflicts,  detect_blocking,
    detect_second_click, detect_missed_catch,     detect_bad_ending,
};

void findings_update(struct findings *findings, const struct trace *trace,
                     struct file *const *files, bool is_page)
{
    for (size_t step = MAX(findings->steps_searched, 1); step < trace->steps.count; step++) {
        struct detection detection = {
            .findings = findings,
            .trace = trace,
            .files = files,
            .is_page = is_page,
            .step = step,
            .callback = trace->steps.items[step].callback,
            .event = trace_step_event(trace, step),
            .event_index = trace->steps.items[step].event,
            .first_change = trace->steps.items[step - 1].event + 1,
        };
        for (size_t i = 0; i < COUNT_OF(detectors) && detection.callback; i++)
            detectors[i](&detection);
    }
    findings->steps_searched = trace->steps.count;
}
