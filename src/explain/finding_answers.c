/* The list of a run's findings, and the steps that lead up to one. */
#include "explain/answers.h"
#include "explain/findings.h"
#include "explain/names.h"
#include "explain/narrate.h"
#include "explain/words.h"

enum {
    SENTENCE_COLS = 200,
    MARGIN_COLS = 14, /* of a row, for its mark and its time */
    QUOTE_BYTES = 100,
    PRINTS_LISTED = 8,
};

struct question question_of_finding(const struct playback *playback, const struct finding *finding)
{
    const size_t number = (size_t)(finding - playback->findings.all.items) + 1;
    if (finding->other)
        return (struct question){ ASKS_WRITES, playback->trace.events.items[finding->other].number,
                                  number };
    return (struct question){ finding->rule == RULE_NEVER_FINISHED ? ASKS_WAITS : ASKS_CAUSE, 0,
                              number };
}

static struct answer_row *add_row(const struct trace *trace, size_t step, struct answer *answer)
{
    vec_push(&answer->rows, (struct answer_row){ .step = step });
    say_time(&vec_last(&answer->rows)->cells[0], trace_step_event(trace, step)->time);
    return vec_last(&answer->rows);
}

static struct answer answer_list(const struct playback *playback, size_t step, size_t chosen,
                                 int cols)
{
    const struct trace *trace = &playback->trace;
    struct answer answer = { 0 };
    buf_puts(&answer.title, trace_step_event(trace, step)->kind == EVENT_FINISH
                                ? _("Findings")
                                : _("Findings so far"));
    vec_each (const struct finding, finding, &playback->findings.all) {
        if (finding->is_repeat || finding->step > step)
            continue;
        if (answer.rows.count == chosen)
            finding_say_with_cure(playback, finding, &answer.footnote);
        struct answer_row *row = add_row(trace, finding->step, &answer);
        row->is_error = true;
        row->leads_to = question_of_finding(playback, finding);
        finding_say(playback, finding, cols, &row->cells[2]);
    }
    return answer;
}

/* A statement is quoted. Any other step is told as the screen tells it. */
static struct answer_row *add_step(const struct playback *playback, size_t step, int cols,
                                   struct answer *answer)
{
    const struct trace *trace = &playback->trace;
    const struct event *event = trace_step_event(trace, step);
    const struct frame *frame = trace_frame(trace, event->frame);
    struct answer_row *row = add_row(trace, step, answer);
    row->label = trace_label_id(trace, trace->steps.items[step].callback);
    if (event->kind == EVENT_STATEMENT) {
        name_position(trace, frame->source, frame->line, &row->cells[1]);
        playback_quote(playback, event, QUOTE_BYTES, &row->cells[2]);
    } else {
        narrate_happened(playback, step, cols - (int)strlen(":123"), &row->cells[2]);
    }
    return row;
}

/* What was printed is how the user knows the way through the run. */
static void add_prints(const struct trace *trace, size_t after, size_t before,
                       struct answer *answer)
{
    const uint32_t until = trace->steps.items[before].event;
    const size_t first = world_line_count(trace, trace->steps.items[after].event);
    for (size_t i = first; i < MIN(world_line_count(trace, until), first + PRINTS_LISTED); i++) {
        const uint32_t printed = trace->lines.items[i].event;
        const struct frame *frame = trace_frame(trace, trace->events.items[printed].frame);
        struct answer_row *row = add_row(trace, world_step_showing(trace, printed), answer);
        SCOPED struct buf line = { 0 };
        world_line_head(trace, i, until, &line);
        if (frame->line)
            name_position(trace, frame->source, frame->line, &row->cells[1]);
        say(&row->cells[2], N_("printed \"{what}\""), .what = buf_text(&line));
    }
}

/* An event that no code of the program's sends or hears has no step of its own. */
static void add_cause(const struct playback *playback, const struct finding *finding, int cols,
                      struct answer *answer)
{
    const struct trace *trace = &playback->trace;
    const bool is_late =
        finding->rule == RULE_LATE_LISTENER || finding->rule == RULE_LATE_PREVENT_DEFAULT;
    if (is_late && trace_step_event(trace, finding->cause)->kind != EVENT_STATEMENT)
        say(&add_row(trace, finding->cause, answer)->cells[2],
            N_("After this step, the {what} event was over."),
            .what = trace_text(trace, finding->what.id));
    else
        add_step(playback, finding->cause, cols, answer);
    vec_last(&answer->rows)->is_error = true;
}

/* The line of its cause, what was printed since, and the step that shows it. */
static struct answer answer_cause(const struct playback *playback, const struct finding *finding,
                                  int cols)
{
    const struct trace *trace = &playback->trace;
    const struct event *before = trace_step_event(trace, finding->step - 1);
    struct answer answer = { 0 };
    buf_puts(&answer.title, _("How did that come about?"));
    finding_say(playback, finding, SENTENCE_COLS, &answer.remark);
    /* What a statement does shows only at the step after it. */
    const bool is_on_its_line =
        before->kind == EVENT_STATEMENT && finding->step - 1 > finding->cause &&
        trace_frame(trace, before->frame)->line == finding_position(finding, trace).line;
    const size_t last = finding->step - is_on_its_line;
    if (finding->cause) {
        add_cause(playback, finding, cols, &answer);
        add_prints(trace, finding->cause, last, &answer);
    }
    add_step(playback, last, cols, &answer);
    return answer;
}

struct answer answer_question(const struct playback *playback, struct question question,
                              size_t step, size_t chosen, int cols)
{
    const uint32_t event_index = playback->trace.steps.items[step].event;
    const struct finding *finding =
        question.finding ? &playback->findings.all.items[question.finding - 1] : NULL;
    struct answer answer;
    if (question.kind == ASKS_FINDINGS)
        answer = answer_list(playback, step, chosen, cols - MARGIN_COLS);
    else if (question.kind == ASKS_WRITES)
        answer = answer_writes(playback, question, event_index);
    else if (question.kind == ASKS_CAUSE && finding)
        answer = answer_cause(playback, finding, cols - MARGIN_COLS);
    else
        answer = answer_waits(playback, question.subject, event_index);
    if (finding)
        say(&answer.footnote, N_("The usual cure: {what}"), .what = finding_cure(finding));
    return answer;
}
