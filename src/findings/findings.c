#include "findings/findings.h"
#include "syntax/syntax.h"

void findings_free(struct findings *findings)
{
    vec_free(&findings->all);
    vec_free(&findings->hangs);
    syntax_free(&findings->page_tree);
    vec_free(&findings->holds);
    vec_free(&findings->requests);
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
    const struct frame *frame = trace_source_frame(trace, finding->frame);
    const struct label *label = trace_label(trace, finding->label);
    return frame->source ? (struct position){ frame->source, frame->line }
                         : (struct position){ label->source, label->line };
}
