/* The history of one variable or member. */
#include "explain/answers.h"
#include "explain/conflicts.h"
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

struct answer answer_writes(const struct trace *trace, uint32_t slot, uint32_t event_index)
{
    const struct slot_log *log = trace_slot(trace, slot);
    const struct event *now = state_of_slot(trace, slot, event_index);
    const struct conflict conflict = conflict_first(trace, slot, event_index);
    const size_t count = state_changes(trace, slot, event_index);
    struct answer answer = { 0 };
    say(&answer.title, now ? N_("Why is {who} {what}?") : N_("{who} has not been written yet"),
        .who = trace_text(trace, now ? (uint32_t)now->value : log->slot.name),
        .what = value_text(trace, now));
    if (conflict.kind)
        conflict_say_in_full(trace, &conflict, &answer.remark);
    if (!state_is_followed(trace, event_index))
        buf_puts(&answer.remark,
                 _(" Later writes were not followed, so it may have changed since."));
    for (size_t i = count; i > 0 && count - i < MOST_WRITES; i--) {
        const struct event *change = &trace->events.items[log->changes.items[i - 1]];
        vec_push(&answer.rows, row_for(trace, change));
        vec_last(&answer.rows)->is_error =
            change == (conflict.kind == CONFLICT_OVERWRITE ? conflict.write : conflict.other);
    }
    return answer;
}
