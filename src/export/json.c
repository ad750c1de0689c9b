/*
 * The trace for programs. Its shape is a promise to users: add to it, and never take away.
 * A trace can have millions of lines, so they are written straight out; Jansson does the quoting.
 */
#include "base/text.h"
#include "explain/findings.h"
#include "export/steps.h"

#include <jansson.h>

enum {
    FORMAT_VERSION = 1,
    STACK_FRAMES = 32,
    QUEUE_ENTRIES = 16,
    SENTENCE_COLS = 200
};

static const char *const states[] = { [PROMISE_PENDING] = "pending",
                                      [PROMISE_FULFILLED] = "fulfilled",
                                      [PROMISE_REJECTED] = "rejected" };

static int append(const char *bytes, size_t count, void *out)
{
    buf_add(out, bytes, count);
    return 0;
}

/* JavaScript strings may hold lone surrogates, and file names any bytes; JSON may not. */
void json_add_string(struct buf *out, const char *text, size_t bytes)
{
    SCOPED struct buf clean = { 0 };
    for (size_t at = 0; at < bytes; at++) {
        const size_t valid = text_valid_bytes(text + at, bytes - at);
        buf_add(&clean, text + at, valid);
        at += valid;
        if (at < bytes)
            buf_add(&clean, text[at] ? "\uFFFD" : "", text[at] ? 3 : 1);
    }
    json_t *string = json_stringn(buf_text(&clean), clean.length);
    json_dump_callback(string, append, out, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    json_decref(string);
}

static void separate(struct buf *out)
{
    const char last = out->bytes[out->length - 1];
    if (last != '{' && last != '[' && last != ':')
        buf_putc(out, ',');
}

static void open_item(struct buf *out, char bracket)
{
    separate(out);
    buf_putc(out, bracket);
}

static void put_key(struct buf *out, const char *key)
{
    open_item(out, '"');
    buf_puts(out, key);
    buf_add(out, "\":", 2);
}

static void put_raw(struct buf *out, const char *key, const char *json)
{
    put_key(out, key);
    buf_puts(out, json);
}

static void put_integer(struct buf *out, const char *key, int64_t value)
{
    put_key(out, key);
    buf_add_integer(out, value);
}

/* For a name that needs no escapes. */
static void put_name(struct buf *out, const char *key, const char *name)
{
    put_raw(out, key, "\"");
    buf_puts(out, name);
    buf_putc(out, '"');
}

static void put_text(struct buf *out, const char *key, const struct trace *trace, uint32_t id)
{
    const char *text = trace_text(trace, id);
    size_t plain = 0;
    while (text[plain] >= ' ' && text[plain] <= '~' && text[plain] != '"' && text[plain] != '\\')
        plain++;
    if (id && plain == trace_text_bytes(trace, id)) {
        put_name(out, key, text);
    } else if (id) {
        put_key(out, key);
        json_add_string(out, text, trace_text_bytes(trace, id));
    }
}

static void put_milliseconds(struct buf *out, const char *key, nanos time)
{
    put_integer(out, key, time / MILLISECOND);
    buf_putc(out, '.');
    nanos rest = time % MILLISECOND;
    for (nanos unit = MILLISECOND / 10; unit == MILLISECOND / 10 || rest > 0; unit /= 10) {
        buf_putc(out, (char)('0' + rest / unit));
        rest %= unit;
    }
}

static void put_position(struct buf *out, const struct trace *trace, uint32_t source, uint32_t line)
{
    if (source) {
        put_text(out, "file", trace, trace->sources.items[source - 1].name);
        put_integer(out, "line", line);
    }
}

static void put_label(struct buf *out, const struct trace *trace, uint32_t id)
{
    const struct label *label = trace_label(trace, id);
    put_raw(out, "label", "{");
    put_name(out, "work", work_name(label->work));
    put_text(out, "api", trace, label->api);
    put_text(out, "name", trace, label->name);
    put_text(out, "hint", trace, label->hint);
    put_text(out, "receives", trace, label->given);
    put_position(out, trace, label->source, label->line);
    put_text(out, "package", trace, label->package);
    if (label->internal)
        put_raw(out, "internal", "true");
    buf_putc(out, '}');
}

static void put_stack(struct buf *out, const struct trace *trace, uint32_t top)
{
    put_integer(out, "depth", trace_depth(trace, top));
    put_raw(out, "stack", "[");
    for (int shown = 0; top && shown < STACK_FRAMES; shown++) {
        const struct frame *frame = trace_frame(trace, top);
        open_item(out, '{');
        put_text(out, "name", trace, frame->name);
        put_text(out, "arguments", trace,
                 container_of(trace, trace_call_of(trace, frame->scope))->arguments);
        put_position(out, trace, frame->source, frame->line);
        buf_putc(out, '}');
        top = frame->parent;
    }
    buf_putc(out, ']');
}

static void put_scopes(struct buf *out, const struct trace *trace, uint32_t scope)
{
    if (!scope)
        return;
    put_raw(out, "scopes", "[");
    for (; scope; scope = container_of(trace, scope)->parent) {
        separate(out);
        buf_add_integer(out, scope);
    }
    buf_putc(out, ']');
}

static void describe_variable(struct buf *out, const struct trace *trace, const struct event *event)
{
    static const char *const changes[] = {
        [CHANGE_SEEN] = "seen",       [CHANGE_DECLARED] = "declared", [CHANGE_SET] = "set",
        [CHANGE_UPDATED] = "updated", [CHANGE_FILLED] = "filled",     [CHANGE_FOUND] = "found",
        [CHANGE_INSIDE] = "inside",
    };
    const struct frame *frame = trace_frame(trace, event->frame);
    put_text(out, "name", trace, (uint32_t)event->value);
    put_text(out, "value", trace, event->text);
    put_name(out, "how", changes[event->change]);
    put_integer(out, "variable", event->number);
    put_integer(out, "owner", trace_slot(trace, event->number)->slot.container);
    if (event->container)
        put_integer(out, "object", event->container);
    put_position(out, trace, frame->source, frame->line);
}

static void describe_call(struct buf *out, const struct trace *trace, const struct event *event)
{
    static const char *const news[] = {
        [CALL_STARTS] = "starts",        [CALL_NEEDS] = "waits",     [CALL_READS] = "reads",
        [CALL_READS_CONTENTS] = "reads", [CALL_SETTLES] = "settles", [CALL_DROPPED] = "dropped",
    };
    const struct container *call = container_of(trace, event->number);
    put_integer(out, "call", event->number);
    put_name(out, "does", news[event->news]);
    if (event->news == CALL_STARTS) {
        put_text(out, call->kind == CONTAINER_PROMISE ? "promise" : "name", trace,
                 call->kind == CONTAINER_PROMISE ? call->code : call->name);
        put_text(out, "arguments", trace, call->arguments);
        put_position(out, trace, call->source, call->line);
    } else if (event->news == CALL_NEEDS) {
        put_integer(out, event->entry ? "entry" : "for",
                    event->entry ? event->entry : event->value);
    } else if (event->news == CALL_DROPPED) {
        put_integer(out, "by", event->value);
    } else if (event->news != CALL_SETTLES) {
        put_integer(out, "variable", event->value);
    } else if (event->value != PROMISE_PENDING) {
        put_name(out, "state", states[event->value]);
        put_text(out, "value", trace, event->text);
    }
}

static void describe_change(struct buf *out, const struct trace *trace, const struct event *event)
{
    const struct frame *frame = trace_frame(trace, event->frame);
    if (event->kind == EVENT_CHOICE) {
        put_integer(out, "line", race_key_of(event).line);
        put_integer(out, "occurrence", race_key_of(event).occurrence);
        put_raw(out, "unusual", event->number ? "true" : "false");
        return;
    }
    if (event->kind == EVENT_PLACE || event->kind == EVENT_REMOVE)
        put_name(out, "lane", lane_name(event->lane));
    if (event->kind == EVENT_PLACE && !lane_is_queue(event->lane) && event->value != NEVER)
        put_milliseconds(out, "due", event->value);
    if (event->kind == EVENT_SPAWN || event->kind == EVENT_TERMINATE)
        put_integer(out, "worker", event->number);
    if (event->kind == EVENT_SEND && event->value >= 0)
        put_integer(out, "to", event->value);
    if (event->kind == EVENT_OUTPUT)
        put_name(out, "stream", event->number == STREAM_OUT ? "stdout" : "stderr");
    if (event->kind == EVENT_NOTE && rule_kinds[event->rule] == REPLY_RULE) {
        put_text(out, "request", trace, event->number);
        put_milliseconds(out, "took", event->value);
    }
    if (event->kind == EVENT_PROMISE || event->kind == EVENT_REACTION)
        put_integer(out, "promise", event->number);
    if (event->kind == EVENT_PROMISE)
        put_name(out, "state", states[event->value]);
    put_position(out, trace, frame->source, frame->line);
}

/* For a RECEIVE, or the START of a worker. */
static void describe_cause(struct buf *out, const struct playback *playback,
                           const struct event *event)
{
    const struct frame *frame = trace_frame(&playback->trace, event->frame);
    put_position(out, &playback->trace, frame->source, frame->line);
    put_integer(out, "from", event->number);
    put_integer(
        out, "cause",
        (int64_t)run_step_of(run_thread(run_main(playback), event->number), (size_t)event->value));
}

static void describe(struct buf *out, const struct playback *playback, const struct event *event)
{
    const struct trace *trace = &playback->trace;
    const bool labelled = event->kind == EVENT_BEGIN || event->kind == EVENT_LOOP ||
                          event->kind == EVENT_PLACE || event->kind == EVENT_REMOVE;
    put_name(out, "kind", event_name(event->kind));
    if (event->kind == EVENT_VARIABLE || event->kind == EVENT_CALL) {
        (event->kind == EVENT_CALL ? describe_call : describe_variable)(out, trace, event);
        return;
    }
    if (event->rule)
        put_name(out, "rule", rule_name(event->rule));
    if (event->entry && event->kind != EVENT_PROMISE && event->kind != EVENT_FINISH)
        put_integer(out, "entry", event->entry);
    if (labelled && trace_entry(trace, event->entry)->request)
        put_text(out, "request", trace, trace_entry(trace, event->entry)->request);
    if (!labelled && event->kind != EVENT_STATEMENT && event->kind != EVENT_RECEIVE)
        put_text(out, "text", trace, event->text);
    else if (labelled && event->label)
        put_label(out, trace, event->label);

    if (event->kind == EVENT_FINISH && event->thread)
        put_integer(out, "worker", event->thread);
    if (event->kind == EVENT_RECEIVE || (event->kind == EVENT_START && trace->thread))
        describe_cause(out, playback, event);
    else if (!event_is_step(event->kind))
        describe_change(out, trace, event);
    else if (event->kind == EVENT_FINISH)
        put_integer(out, "status", event->value);
    else if (event->kind == EVENT_LOOP && event->value)
        put_milliseconds(out, "wait", event->value);
    else if (event->kind != EVENT_BEGIN && event->value)
        put_integer(out, "folded", event->value);
}

static void put_finding(struct buf *out, const struct playback *playback,
                        const struct finding *finding)
{
    const struct trace *trace = &playback->trace;
    const struct position position = finding_position(finding, trace);
    SCOPED struct buf text = { 0 };
    finding_say(playback, finding, SENTENCE_COLS, &text);
    open_item(out, '{');
    put_name(out, "kind", "finding");
    put_name(out, "rule", rule_name(finding->rule));
    put_key(out, "text");
    json_add_string(out, text.bytes, text.length);
    put_key(out, "cure");
    json_add_string(out, finding_cure(finding), strlen(finding_cure(finding)));
    put_integer(out, "cause", (int64_t)run_step_of(playback, finding->cause));
    put_position(out, trace, MAX(position.source, 1), position.line);
    buf_putc(out, '}');
}

static void put_queues(struct buf *out, const struct trace *trace, uint32_t event_index)
{
    static const char *const names[GROUP_COUNT] = { [GROUP_TICKS] = "ticks",
                                                    [GROUP_MICROTASKS] = "microtasks",
                                                    [GROUP_MACROTASKS] = "macrotasks",
                                                    [GROUP_WAITING] = "waiting" };
    for (enum group group = 0; group < GROUP_COUNT; group++) {
        struct listing listing;
        world_list_quickly(trace, group, event_index, QUEUE_ENTRIES, &listing);
        put_raw(out, names[group], "{");
        put_integer(out, "count", (int64_t)listing.total);
        put_raw(out, "first", "[");
        for (size_t i = 0; i < listing.count; i++) {
            separate(out);
            buf_add_integer(out, trace->events.items[listing.placed[i]].entry);
        }
        buf_add(out, "]}", 2);
    }
}

static void write_header(const struct playback *playback, struct buf *out)
{
    buf_putc(out, '{');
    put_name(out, "format", "loopscope-trace");
    put_integer(out, "version", FORMAT_VERSION);
    put_name(out, "host", host_name(playback->scenario.host));
    put_text(out, "program", &playback->trace, playback->trace.sources.items[0].name);
    buf_puts(out, "}\n");
}

/* Callbacks are numbered through the whole run. */
static size_t callback_number(const struct playback *thread, uint32_t own)
{
    return own ? run_callbacks(run_main(thread),
                               run_step_of(thread, trace_callback(&thread->trace, own)->begin))
               : 0;
}

static void write_step(const struct playback *main, size_t number, struct buf *out)
{
    const struct playback *playback = run_step(main, number).thread;
    const size_t step = run_step(main, number).step;
    const struct trace *trace = &playback->trace;
    const struct step *at = &trace->steps.items[step];
    const struct event *event = &trace->events.items[at->event];
    buf_putc(out, '{');
    put_integer(out, "step", (int64_t)number);
    if (run_threads(main) > 1 &&
        run_step_of(run_thread(main, 1), 0) <= MAX(number, STEPS_READ_AHEAD))
        put_integer(out, "thread", trace->thread);
    describe(out, playback, event);
    put_integer(out, "callback", (int64_t)callback_number(playback, at->callback));
    put_milliseconds(out, "time", run_time(main, number));
    put_name(out, "phase", phase_name(event->phase));
    put_integer(out, "turn", event->turn);
    put_stack(out, trace, event->frame);
    put_scopes(out, trace, trace_frame(trace, event->frame)->scope);
    put_raw(out, "changes", "[");
    for (uint32_t event_index = step ? at[-1].event + 1 : 0; event_index < at->event;
         event_index++) {
        open_item(out, '{');
        describe(out, playback, &trace->events.items[event_index]);
        buf_putc(out, '}');
    }
    for (const struct finding *finding = NULL; findings_next(&playback->findings, step, &finding);)
        put_finding(out, playback, finding);
    buf_putc(out, ']');
    put_queues(out, trace, at->event);
    buf_puts(out, "}\n");
}

const struct step_format json_format = { write_header, write_step };
