#include "trace/trace.h"

const char *trace_text(const struct trace *trace, uint32_t id)
{
    return id ? trace->text_bytes.bytes + trace->texts.items[id - 1].start : "";
}

size_t trace_text_bytes(const struct trace *trace, uint32_t id)
{
    return id ? trace->texts.items[id - 1].bytes : 0;
}

const struct label *trace_label(const struct trace *trace, uint32_t id)
{
    static const struct label none;
    return id ? &trace->labels.items[id - 1] : &none;
}

const struct frame *trace_frame(const struct trace *trace, uint32_t id)
{
    static const struct frame none;
    return id ? &trace->frames.items[id - 1] : &none;
}

const struct container_log *trace_container(const struct trace *trace, uint32_t id)
{
    static const struct container_log none;
    return id ? &trace->containers.items[id - 1] : &none;
}

const struct slot_log *trace_slot(const struct trace *trace, uint32_t id)
{
    static const struct slot_log none;
    return id ? &trace->slots.items[id - 1] : &none;
}

const struct entry_log *trace_entry(const struct trace *trace, uint32_t id)
{
    static const struct entry_log none;
    return id && id < trace->entries.count ? &trace->entries.items[id] : &none;
}

uint32_t trace_call_of(const struct trace *trace, uint32_t scope)
{
    while (trace_container(trace, scope)->container.kind == CONTAINER_BLOCK)
        scope = trace_container(trace, scope)->container.parent;
    return scope;
}

const struct frame *trace_source_frame(const struct trace *trace, uint32_t frame)
{
    const struct frame *at = trace_frame(trace, frame);
    while (!at->source && at->parent)
        at = trace_frame(trace, at->parent);
    return at;
}

uint32_t trace_depth(const struct trace *trace, uint32_t frame)
{
    return trace_frame(trace, frame)->depth;
}

uint32_t trace_file_line(const struct trace *trace, struct position position)
{
    return position.line + (position.line && position.source <= 1 ? trace->header_lines : 0);
}

static void renumber(uint32_t source, uint32_t *line, uint32_t header_lines)
{
    if (source == 1 && *line)
        *line = MAX(*line, header_lines + 1) - header_lines;
}

void trace_skip_header(struct trace *trace, uint32_t lines)
{
    if (trace->header_lines)
        return;
    trace->header_lines = lines;
    vec_each (struct label, label, &trace->labels)
        renumber(label->source, &label->line, lines);
    vec_each (struct frame, frame, &trace->frames)
        renumber(frame->source, &frame->line, lines);
    vec_each (struct container_log, log, &trace->containers)
        renumber(log->container.source, &log->container.line, lines);
}

const struct event *trace_step_event(const struct trace *trace, size_t step)
{
    return &trace->events.items[trace->steps.items[step].event];
}

const struct callback *trace_callback(const struct trace *trace, size_t callback)
{
    return &trace->callbacks.items[callback - 1];
}

const struct event *trace_callback_event(const struct trace *trace, size_t callback)
{
    return trace_step_event(trace, trace_callback(trace, callback)->begin);
}

uint32_t trace_label_id(const struct trace *trace, size_t callback)
{
    return callback ? trace_callback_event(trace, callback)->label : 0;
}

const struct event *trace_finish(const struct trace *trace)
{
    return trace->finished ? vec_last(&trace->events) : NULL;
}

static struct entry_log *log_of_entry(struct trace *trace, uint32_t id)
{
    while (trace->entries.count <= id)
        vec_push(&trace->entries, (struct entry_log){ 0 });
    return &trace->entries.items[id];
}

/* Takes an entry out of its lane, if it is in one. Returns when it was last placed. */
static uint32_t take_out(struct trace *trace, uint32_t entry, uint32_t event_index)
{
    const uint32_t placed = trace_entry(trace, entry)->placed;
    if (placed)
        history_leave(&trace->lanes[trace->events.items[placed].lane], placed, event_index);
    return placed;
}

static void index_lines(struct trace *trace, const struct event *output, uint32_t event_index)
{
    const char *text = trace_text(trace, output->text);
    const size_t bytes = trace_text_bytes(trace, output->text);
    for (size_t at = 0; at < bytes;) {
        if (trace->open_stream != output->number)
            vec_push(&trace->lines, (struct console_line){ event_index, (uint32_t)at });
        const char *end = memchr(text + at, '\n', bytes - at);
        trace->open_stream = end ? 0 : output->number;
        at = end ? (size_t)(end - text) + 1 : bytes;
    }
}

/* Ticks and sockets of Node's own that call no code of the program's. Promise jobs never are. */
static bool is_runtime_work(const struct trace *trace, struct step end)
{
    const struct callback *callback = vec_last(&trace->callbacks);
    const struct label *label = trace_label(trace, trace_label_id(trace, end.callback));
    const struct event_indexes *outputs = &trace->by_kind[EVENT_OUTPUT];
    const bool has_printed =
        outputs->count && *vec_last(outputs) > trace->steps.items[callback->begin].event;
    const bool serves_socket = callback->request &&
                               (label->work == WORK_IO || label->work == WORK_CLOSE) &&
                               str_equal(trace_text(trace, label->api), "socket");
    return label->internal && !label->package && !end.frame && !has_printed &&
           (label->work == WORK_TICK || serves_socket);
}

static void end_callback(struct trace *trace, struct step end)
{
    struct callback *callback = vec_last(&trace->callbacks);
    callback->end = (uint32_t)trace->steps.count;
    if (is_runtime_work(trace, end))
        callback->stretch = end.callback > 1 ? callback[-1].stretch + 1 : 1;
}

static void add_step(struct trace *trace, const struct event *event, uint32_t event_index)
{
    const uint32_t index = (uint32_t)trace->steps.count;
    struct step step = index ? *vec_last(&trace->steps) : (struct step){ 0 };
    if (event->kind == EVENT_BEGIN) {
        const uint32_t placed = take_out(trace, event->entry, event_index);
        vec_push(&trace->callbacks,
                 (struct callback){ index, STILL_THERE, placed,
                                    trace_entry(trace, event->entry)->request, 0 });
        step = (struct step){ .callback = (uint32_t)trace->callbacks.count };
    } else if (event->kind == EVENT_END) {
        end_callback(trace, step);
    } else if (event->frame) {
        step.frame = event->frame;
        if (trace_depth(trace, event->frame) >= trace_depth(trace, step.deepest))
            step.deepest = event->frame;
    }
    if (event->kind == EVENT_STATEMENT)
        step.statement = event_index;
    step.event = event_index;
    vec_push(&trace->steps, step);
    trace->finished = event->kind == EVENT_FINISH;
}

static struct request_log *request_named(struct trace *trace, uint32_t name)
{
    vec_each (struct request_log, request, &trace->requests) {
        if (request->name == name)
            return request;
    }
    vec_push(&trace->requests, (struct request_log){ .name = name });
    return vec_last(&trace->requests);
}

/* Work belongs to the same request as the callback that first set it up. */
static void index_new_entry(struct trace *trace, const struct label *label, struct entry_log *log)
{
    const uint32_t call = trace_call_of(trace, label->scope);
    if (call && work_is_await(label->work))
        vec_push(&trace->containers.items[call - 1].awaits, log->placed);
    if (label->work == WORK_CONNECTION)
        request_named(trace, label->name)->arrived = log->placed;
    if (trace->requests.count)
        log->request =
            work_names_request(label->work) ? label->name : vec_last(&trace->callbacks)->request;
}

static void place(struct trace *trace, const struct event *event, uint32_t event_index)
{
    struct history *lane = &trace->lanes[event->lane];
    struct entry_log *log = log_of_entry(trace, event->entry);
    const struct label *label = trace_label(trace, event->label);
    const uint32_t previous = take_out(trace, event->entry, event_index);
    const struct event *before = &trace->events.items[previous];
    const uint32_t origin =
        previous ? history_stay(&trace->lanes[before->lane], previous)->origin : event_index;
    history_enter(lane, event_index, previous, origin);
    log->placed = event_index;
    if (!previous)
        index_new_entry(trace, label, log);
    if (!previous || trace_label(trace, before->label)->line != label->line) {
        struct position line = { label->source, label->line };
        line.line = trace_file_line(trace, line);
        log->ordinal = ++*map_at(&trace->entries_by_line, &line, sizeof(line));
    }
    const bool changes_ref = before->lane == event->lane && before->number != event->number;
    const bool renews = event->lane == LANE_WAIT_TIMER && trace->callbacks.count &&
                        vec_last(&trace->callbacks)->placed == previous;
    const bool is_renamed = log->message && before->lane == event->lane;
    if (previous && (changes_ref || renews || is_renamed))
        vec_push(&lane->repeats, event_index);
}

static void index_call(struct trace *trace, const struct event *event, uint32_t event_index)
{
    struct container_log *log = &trace->containers.items[event->number - 1];
    if (event->news == CALL_STARTS) {
        log->started = event_index;
        if (log->container.kind != CONTAINER_PROMISE)
            vec_push(&trace->calls, event->number);
    } else if (event->news == CALL_SETTLES) {
        log->settled = event_index;
    } else if (event->news == CALL_DROPPED) {
        log->dropped = log->dropped ? log->dropped : event_index;
    } else if (event->news == CALL_NEEDS) {
        vec_push(&log->needs, event_index);
        if (event->value)
            vec_push(&trace->containers.items[event->value - 1].needed_by, event_index);
        log_of_entry(trace, event->entry)->promise = event->number;
    } else {
        vec_push(&log->reads, event_index);
        vec_push(&trace->slots.items[event->value - 1].reads, event_index);
    }
}

static void index_variable(struct trace *trace, const struct event *event, uint32_t event_index)
{
    vec_push(&trace->slots.items[event->number - 1].changes, event_index);
    if (event->container && !trace_container(trace, event->container)->reached)
        trace->containers.items[event->container - 1].reached = event_index;
}

static void index_change(struct trace *trace, const struct event *event, uint32_t event_index)
{
    vec_push(&trace->by_kind[event->kind], event_index);
    if (event->kind == EVENT_OUTPUT)
        index_lines(trace, event, event_index);
    else if (event->kind == EVENT_VARIABLE)
        index_variable(trace, event, event_index);
    else if (event->kind == EVENT_CALL)
        index_call(trace, event, event_index);
    else if (event->kind == EVENT_RECEIVE)
        log_of_entry(trace, event->entry)->message = event_index;
    else if (event->kind == EVENT_NOTE && event->rule == RULE_VALUES_END)
        trace->values_end = event_index;
    else if (event->kind == EVENT_NOTE && rule_kinds[event->rule] == REPLY_RULE)
        request_named(trace, event->number)->settled = event_index;
}

static void add_event(struct trace *trace, const struct event *event)
{
    const uint32_t event_index = (uint32_t)trace->events.count;
    if (event->kind == EVENT_SWITCH) {
        vec_push(&trace->switches, (struct thread_switch){ event_index, event->number });
        return;
    }
    vec_push(&trace->events, *event);
    if (event_is_step(event->kind)) {
        add_step(trace, event, event_index);
    } else if (event->kind == EVENT_PLACE) {
        place(trace, event, event_index);
    } else if (event->kind == EVENT_NOTE && event->rule == RULE_POOL_SIZE) {
        trace->pool_size = strtoul(trace_text(trace, event->text), NULL, 10);
    } else if (event->kind == EVENT_REMOVE) {
        /* Readers want to say what went, and only the trace remembers its label. */
        const uint32_t placed = take_out(trace, event->entry, event_index);
        vec_last(&trace->events)->label = placed ? trace->events.items[placed].label : 0;
        const enum lane lane = vec_last(&trace->events)->lane = trace->events.items[placed].lane;
        /* A listener, request or message that goes has not been cancelled: it may have had its
         * turn. */
        if (lane != LANE_WAIT_EVENT && lane != LANE_WAIT_GENERATOR &&
            !trace_entry(trace, event->entry)->message)
            vec_push(&trace->by_kind[EVENT_REMOVE], event_index);
    } else {
        index_change(trace, event, event_index);
    }
}

static void add_record(struct trace *trace, struct record_header header, const char *payload)
{
    union {
        struct event event;
        struct label label;
        struct frame frame;
        struct source_ids source;
        struct container container;
        struct slot slot;
    } record;
    memcpy(&record, payload, MIN(header.bytes, sizeof(record)));

    switch ((enum record_kind)header.kind) {
    case RECORD_EVENT:
        add_event(trace, &record.event);
        break;
    case RECORD_TEXT:
        vec_push(&trace->texts, (struct text_span){ trace->text_bytes.length, header.bytes });
        buf_add(&trace->text_bytes, payload, header.bytes);
        buf_putc(&trace->text_bytes, '\0');
        break;
    case RECORD_LABEL:
        renumber(record.label.source, &record.label.line, trace->header_lines);
        vec_push(&trace->labels, record.label);
        break;
    case RECORD_FRAME:
        renumber(record.frame.source, &record.frame.line, trace->header_lines);
        record.frame.depth = trace_depth(trace, record.frame.parent) + 1;
        vec_push(&trace->frames, record.frame);
        break;
    case RECORD_SOURCE:
        vec_push(&trace->sources, record.source);
        break;
    case RECORD_CONTAINER:
        renumber(record.container.source, &record.container.line, trace->header_lines);
        vec_push(&trace->containers, (struct container_log){ .container = record.container });
        break;
    case RECORD_SLOT:
        vec_push(&trace->slots, (struct slot_log){ .slot = record.slot });
        vec_push(&trace->containers.items[record.slot.container - 1].slots,
                 (uint32_t)trace->slots.count);
        break;
    }
}

void trace_feed(struct trace *trace, const char *bytes, size_t count)
{
    struct buf *stream = &trace->partial;
    buf_add(stream, bytes, count);
    size_t at = 0;
    struct record_header header;
    while (!trace->finished && stream->length - at >= sizeof(header)) {
        memcpy(&header, stream->bytes + at, sizeof(header));
        if (stream->length - at - sizeof(header) < header.bytes)
            break;
        add_record(header.thread ? trace->worker_trace(trace, header.thread) : trace, header,
                   stream->bytes + at + sizeof(header));
        at += sizeof(header) + header.bytes;
    }
    if (at) {
        memmove(stream->bytes, stream->bytes + at, stream->length - at);
        buf_truncate(stream, stream->length - at);
    }
}

void trace_cut(struct trace *trace, enum rule why)
{
    struct event finish = { .kind = EVENT_FINISH, .rule = why, .value = STATUS_STOPPED };
    if (trace->events.count) {
        const struct event *last = vec_last(&trace->events);
        finish.time = last->time;
        finish.phase = last->phase;
        finish.turn = last->turn;
    }
    add_event(trace, &finish);
}

void trace_free(struct trace *trace)
{
    vec_each (struct container_log, log, &trace->containers) {
        vec_free(&log->slots);
        vec_free(&log->needs);
        vec_free(&log->needed_by);
        vec_free(&log->reads);
        vec_free(&log->awaits);
    }
    vec_each (struct slot_log, log, &trace->slots) {
        vec_free(&log->changes);
        vec_free(&log->reads);
    }
    vec_free(&trace->containers);
    vec_free(&trace->slots);
    vec_free(&trace->calls);
    vec_free(&trace->switches);
    vec_free(&trace->events);
    vec_free(&trace->steps);
    vec_free(&trace->callbacks);
    vec_free(&trace->labels);
    vec_free(&trace->frames);
    vec_free(&trace->sources);
    vec_free(&trace->texts);
    vec_free(&trace->entries);
    vec_free(&trace->requests);
    map_free(&trace->entries_by_line);
    vec_free(&trace->lines);
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        history_free(&trace->lanes[lane]);
    for (size_t kind = 0; kind < EVENT_COUNT; kind++)
        vec_free(&trace->by_kind[kind]);
    buf_free(&trace->text_bytes);
    buf_free(&trace->partial);
    *trace = (struct trace){ 0 };
}
