/* The history of one variable or member. */
#include "explain/answers.h"
#include "explain/names.h"
#include "explain/words.h"

enum {
    MOST_WRITES = 500,
    WRITER_COLS = 30
};

void answer_free(struct answer *answer)
{
    vec_each (struct answer_row, row, &answer->rows) {
        for (size_t i = 0; i < COUNT_OF(row->cells); i++)
            buf_free(&row->cells[i]);
    }
    vec_free(&answer->rows);
    buf_free(&answer->title);
    buf_free(&answer->remark);
    buf_free(&answer->footnote);
}

static struct answer_row row_for(const struct trace *trace, const struct event *change)
{
    const uint32_t event_index = index_of_event(trace, change);
    const struct frame *frame = trace_frame(trace, change->frame);
    struct answer_row row = {
        .step = world_step_showing(trace, event_index),
        .label = world_running_label(trace, event_index),
    };
    say_time(&row.cells[0], change->time);
    name_writer(trace, change, WRITER_COLS, &row.cells[1]);
    name_add_position(trace, frame->source, frame->line, &row.cells[1]);
    if (change->change == CHANGE_SEEN)
        say(&row.cells[2], N_("{what} (first seen)"), .what = value_text(trace, change));
    else
        buf_puts(&row.cells[2], value_text(trace, change));
    return row;
}

static void say_part(const struct trace *trace, const char *template, const struct buf *who,
                     const char *what, const struct event *event, struct buf *out)
{
    const struct frame *frame = trace_frame(trace, event->frame);
    say(out, template, .who = buf_text(who), .what = what, .line = frame->line,
        .file = name_of_file(trace, frame->source), .time = event->time);
}

static void say_conflict(const struct trace *trace, const struct finding *conflict, struct buf *out)
{
    const struct event *change = &trace->events.items[conflict->other];
    const struct event *write = &trace->events.items[conflict->write];
    SCOPED struct buf own = { 0 };
    SCOPED struct buf other = { 0 };
    name_call(trace, conflict->who.id, FULL_NAME_COLS, &own);
    name_writer(trace, change, FULL_NAME_COLS, &other);
    if (conflict->rule == RULE_OVERWRITE) {
        say_part(
            trace,
            N_("Out of order: {who} was called before {what}, but got to line {line} after it, "
               "so the older call's value replaced the newer one's."),
            &own, buf_text(&other), write, out);
        return;
    }
    say_part(trace, N_("{Who} read it as {what} at line {line}, and then awaited. "), &own,
             value_text(trace, state_of_slot(trace, change->number, conflict->read)),
             &trace->events.items[conflict->read], out);
    say_part(trace, N_("Meanwhile, at {time}, {who} changed it to {what}."), &other,
             value_text(trace, change), change, out);
    if (conflict->write)
        say_part(trace, N_(" After the await, line {line} replaces that with {what}."), &own,
                 value_text(trace, write), write, out);
}

/* The first over a slot, or NULL. */
static const struct finding *conflict_over(const struct playback *playback, uint32_t slot,
                                           uint32_t event_index)
{
    const struct trace *trace = &playback->trace;
    vec_each (const struct finding, finding, &playback->findings.all) {
        if (finding->other && trace->events.items[finding->other].number == slot &&
            trace->steps.items[finding->step].event <= event_index)
            return finding;
    }
    return NULL;
}

struct answer answer_writes(const struct playback *playback, struct question question,
                            uint32_t event_index)
{
    const struct trace *trace = &playback->trace;
    const uint32_t slot = question.subject;
    const struct slot_log *log = trace_slot(trace, slot);
    const struct event *now = state_of_slot(trace, slot, event_index);
    const struct finding *conflict = question.finding
                                         ? &playback->findings.all.items[question.finding - 1]
                                         : conflict_over(playback, slot, event_index);
    const size_t count = state_changes(trace, slot, event_index);
    struct answer answer = { 0 };
    say(&answer.title, now ? N_("Why is {who} {what}?") : N_("{who} has not been written yet"),
        .who = trace_text(trace, now ? (uint32_t)now->value : log->slot.name),
        .what = value_text(trace, now));
    if (conflict)
        say_conflict(trace, conflict, &answer.remark);
    if (!state_is_followed(trace, event_index))
        buf_puts(&answer.remark,
                 _(" Later writes were not followed, so it may have changed since."));
    for (size_t i = count; i > 0 && count - i < MOST_WRITES; i--) {
        const struct event *change = &trace->events.items[log->changes.items[i - 1]];
        vec_push(&answer.rows, row_for(trace, change));
        vec_last(&answer.rows)->is_error =
            conflict && log->changes.items[i - 1] ==
                            (conflict->rule == RULE_OVERWRITE ? conflict->write : conflict->other);
    }
    return answer;
}
