/* What a call is waiting for, and why a run has ended without it. */
#include "explain/answers.h"
#include "explain/names.h"
#include "explain/words.h"

enum {
    CALL_COLS = 32,
    MOST_ROWS = 300,
    MOST_READS = 8,
    MOST_FAILURES = 8,
};

struct wait_query {
    const struct trace *trace;
    uint32_t event_index;
    bool is_over; /* the run */
    struct answer answer;
    VEC(uint32_t) told;  /* containers */
    VEC(uint32_t) stuck; /* the calls among them that wait for no other */
};

static struct answer_row *add_row(struct wait_query *query, int indent, uint32_t seen_at)
{
    vec_push(
        &query->answer.rows,
        (struct answer_row){ .indent = indent, .step = world_step_showing(query->trace, seen_at) });
    return vec_last(&query->answer.rows);
}

static bool is_told(const struct wait_query *query, uint32_t container)
{
    vec_each (const uint32_t, told, &query->told) {
        if (*told == container)
            return true;
    }
    return false;
}

/* The PLACE by which an entry is in a lane as of an event, or NULL. */
static const struct event *place_of_entry(const struct trace *trace, uint32_t entry,
                                          uint32_t event_index)
{
    uint32_t placed = trace_entry(trace, entry)->placed;
    while (placed > event_index)
        placed = world_stay(trace, placed)->previous;
    return placed && world_stay(trace, placed)->left > event_index ? &trace->events.items[placed]
                                                                   : NULL;
}

static void add_entry(struct wait_query *query, const struct event *placed, int indent)
{
    const struct trace *trace = query->trace;
    struct answer_row *row = add_row(query, indent, index_of_event(trace, placed));
    row->label = placed->label;
    name_in_list(trace, placed->label, &row->cells[1]);
    say(&row->cells[2], query->is_over ? N_("{what}: never ran") : N_("{what}: has yet to run"),
        .what = trace_text(trace, trace_label(trace, placed->label)->api));
}

static void describe_container(struct wait_query *query, uint32_t container, int indent)
{
    const struct trace *trace = query->trace;
    const struct container_log *log = trace_container(trace, container);
    const struct event *awaited = state_waiting_at(trace, container, query->event_index);
    const struct label *rest = trace_label(trace, awaited ? awaited->label : 0);
    struct answer_row *row =
        add_row(query, indent, awaited ? index_of_event(trace, awaited) : log->started);
    row->label = awaited ? awaited->label : 0;
    name_call(trace, container, CALL_COLS, &row->cells[1]);
    name_add_position(trace, log->container.source, awaited ? rest->line : log->container.line,
                      &row->cells[1]);
    const struct event *end = state_settling(trace, container, query->event_index);
    if (end) {
        row->step = world_step_showing(trace, log->settled);
        say(&row->cells[2],
            end->value == PROMISE_REJECTED ? N_("✗ failed with {what}") : N_("finished at {time}"),
            .what = trace_text(trace, end->text), .time = end->time);
    } else if (awaited) {
        say(&row->cells[2], N_("awaits, since {time}"), .time = awaited->time);
    } else {
        buf_puts(&row->cells[2], query->is_over ? _("never settled") : _("has not settled"));
    }
}

/* Returns whether it, or anything under it, is a call. */
static bool add_tree(struct wait_query *query, uint32_t container, int indent)
{
    const struct trace *trace = query->trace;
    const size_t row = query->answer.rows.count;
    const bool is_call = container_of(trace, container)->kind != CONTAINER_PROMISE;
    bool has_calls = false;
    describe_container(query, container, indent);
    if (is_told(query, container)) {
        buf_puts(&query->answer.rows.items[row].cells[2], _(" (as above)"));
        return true;
    }
    vec_push(&query->told, container);
    vec_each (const uint32_t, event_index, &trace_container(trace, container)->needs) {
        const struct event *need = &trace->events.items[*event_index];
        const struct event *placed = place_of_entry(trace, need->entry, query->event_index);
        if (*event_index > query->event_index || query->answer.rows.count > MOST_ROWS)
            break;
        if (placed)
            add_entry(query, placed, indent + 1);
        else if (state_is_open(trace, (uint32_t)need->value, query->event_index))
            has_calls |= add_tree(query, (uint32_t)need->value, indent + 1);
    }
    query->answer.rows.items[row].is_error = query->is_over && query->answer.rows.count == row + 1;
    if (is_call && !has_calls)
        vec_push(&query->stuck, container);
    return is_call || has_calls;
}

static bool has_row_for(const struct wait_query *query, uint32_t slot)
{
    vec_each (const struct answer_row, row, &query->answer.rows) {
        if (row->leads_to.kind == ASKS_WRITES && row->leads_to.subject == slot)
            return true;
    }
    return false;
}

/* What a call read before its await is the likeliest reason that it still waits. */
static void add_reads(struct wait_query *query, uint32_t call)
{
    const struct trace *trace = query->trace;
    const struct event_indexes *reads = &trace_container(trace, call)->reads;
    const size_t count = events_up_to(reads, query->event_index);
    for (size_t i = count; i > 0 && count - i < MOST_READS; i--) {
        const struct event *read = &trace->events.items[reads->items[i - 1]];
        const struct event *now = state_of_slot(trace, (uint32_t)read->value, query->event_index);
        if (!now || has_row_for(query, now->number))
            continue;
        struct answer_row *row = add_row(query, 0, index_of_event(trace, now));
        row->leads_to = (struct question){ .kind = ASKS_WRITES, .subject = now->number };
        say(&row->cells[1], N_("{who}, read at line {line}"),
            .who = trace_text(trace, (uint32_t)now->value),
            .line = trace_frame(trace, read->frame)->line,
            .file = name_of_file(trace, trace_frame(trace, read->frame)->source));
        say(&row->cells[2], N_("is now {what}"), .what = value_text(trace, now));
    }
}

/* An error that has ended a call at an await has skipped whatever came after that. */
static void add_failures(struct wait_query *query)
{
    const struct trace *trace = query->trace;
    size_t told = 0;
    vec_each (const uint32_t, call, &trace->calls) {
        const struct event *event = state_settling(trace, *call, query->event_index);
        if (!event || event->value != PROMISE_REJECTED || told++ >= MOST_FAILURES)
            continue;
        const uint32_t settled = index_of_event(trace, event);
        const uint32_t label = world_running_label(trace, settled);
        const struct label *rest = trace_label(trace, label);
        const bool was_thrown_in =
            rest->work == WORK_AWAIT_THROW && state_resumed_by(trace, label) == *call &&
            !trace->steps.items[world_step_showing(trace, settled)].statement;
        struct answer_row *row = add_row(query, 0, settled);
        row->is_error = true;
        name_call(trace, *call, CALL_COLS, &row->cells[1]);
        say(&row->cells[2],
            was_thrown_in ? N_("✗ cut short at line {line} by {what}") : N_("✗ failed with {what}"),
            .what = trace_text(trace, event->text), .line = rest->line,
            .file = name_of_file(trace, rest->source));
    }
}

/* An await whose call was not followed can be described only by its label. */
static void add_hangs(struct wait_query *query, const struct event_indexes *hangs)
{
    const struct trace *trace = query->trace;
    for (size_t i = 0; i < hangs->count && query->answer.rows.count < MOST_ROWS; i++) {
        const struct event *placed = &trace->events.items[hangs->items[i]];
        const uint32_t call = state_resumed_by(trace, placed->label);
        if (!state_is_open(trace, call, query->event_index))
            add_entry(query, placed, 0);
        else if (!is_told(query, call))
            add_tree(query, state_await_path(trace, call, query->event_index).containers[0], 0);
    }
}

struct answer answer_waits(const struct playback *playback, uint32_t call, uint32_t event_index)
{
    const struct trace *trace = &playback->trace;
    struct wait_query query = { .trace = trace,
                                .event_index = event_index,
                                .is_over =
                                    findings_is_calm_end(&trace->events.items[event_index]) };
    SCOPED struct buf name = { 0 };
    if (call)
        name_call(trace, call, FULL_NAME_COLS, &name);
    if (call && !state_is_open(trace, call, event_index)) {
        say(&query.answer.title, N_("{Who} waits for nothing any more"), .who = buf_text(&name));
        describe_container(&query, call, 0);
        return query.answer;
    }
    if (call) {
        add_tree(&query, call, 0);
    } else {
        add_hangs(&query, &playback->findings.hangs);
    }
    say(&query.answer.title,
        call ? N_("What does {who} wait for?") : N_("Why did these calls never finish?"),
        .who = buf_text(&name));
    buf_puts(&query.answer.remark, _("Each call waits for what is indented under it."));
    const size_t waiting = query.answer.rows.count;
    vec_each (const uint32_t, stuck, &query.stuck)
        add_reads(&query, *stuck);
    if (query.is_over)
        add_failures(&query);
    if (query.answer.rows.count > waiting)
        buf_puts(
            &query.answer.remark,
            _(" After them come the clues: values that they had read, and any calls that failed."));
    vec_free(&query.told);
    vec_free(&query.stuck);
    return query.answer;
}
