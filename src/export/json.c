/* The trace for programs. Its shape is a promise to users: add to it, and never take away. */
#include "base/text.h"
#include "export/steps.h"

#include <jansson.h>

enum {
    FORMAT_VERSION = 1,
    STACK_FRAMES = 32,
    QUEUE_ENTRIES = 16
};

/* JavaScript strings may hold lone surrogates, and file names any bytes; JSON may not. */
static json_t *string_of(const char *text, size_t bytes)
{
    json_t *string = json_stringn(text, bytes);
    if (string)
        return string;
    struct buf clean = { 0 };
    for (size_t at = 0; at < bytes; at++) {
        const size_t valid = text_valid_bytes(text + at, bytes - at);
        buf_add(&clean, text + at, valid);
        at += valid;
        if (at < bytes)
            buf_add(&clean, text[at] ? "\uFFFD" : "", text[at] ? 3 : 1);
    }
    string = json_stringn(buf_text(&clean), clean.length);
    buf_free(&clean);
    return string;
}

static json_t *text_of(const struct trace *trace, uint32_t id)
{
    return id ? string_of(trace_text(trace, id), trace_text_bytes(trace, id)) : NULL;
}

static void set(json_t *object, const char *key, json_t *value)
{
    if (value)
        json_object_set_new_nocheck(object, key, value);
}

static json_t *name_of(const char *name)
{
    return json_string_nocheck(name);
}

static json_t *milliseconds(nanos time)
{
    return json_real((double)time / MILLISECOND);
}

static void set_position(const struct trace *trace, json_t *object, uint32_t source, uint32_t line)
{
    if (source) {
        set(object, "file", text_of(trace, trace->sources.items[source - 1].name));
        set(object, "line", json_integer(line));
    }
}

static json_t *label_of(const struct trace *trace, uint32_t id)
{
    if (!id)
        return NULL;
    const struct label *label = trace_label(trace, id);
    json_t *object = json_object();
    set(object, "work", name_of(work_name(label->work)));
    set(object, "api", text_of(trace, label->api));
    set(object, "name", text_of(trace, label->name));
    set(object, "hint", text_of(trace, label->hint));
    set_position(trace, object, label->source, label->line);
    set(object, "internal", label->internal ? json_true() : NULL);
    return object;
}

static json_t *stack_of(const struct trace *trace, uint32_t top)
{
    json_t *stack = json_array();
    for (; top && json_array_size(stack) < STACK_FRAMES; top = trace_frame(trace, top)->parent) {
        const struct frame *frame = trace_frame(trace, top);
        json_t *object = json_object();
        set(object, "name", text_of(trace, frame->name));
        set_position(trace, object, frame->source, frame->line);
        json_array_append_new(stack, object);
    }
    return stack;
}

static void describe_change(const struct trace *trace, const struct event *event, json_t *object)
{
    if (event->kind == EVENT_PLACE || event->kind == EVENT_REMOVE) {
        const bool timed =
            event->kind == EVENT_PLACE && !lane_is_queue(event->lane) && event->value != NEVER;
        set(object, "lane", name_of(lane_name(event->lane)));
        set(object, "due", timed ? milliseconds(event->value) : NULL);
    } else if (event->kind == EVENT_OUTPUT) {
        set(object, "stream", name_of(event->number == STREAM_OUT ? "stdout" : "stderr"));
    } else if (event->kind == EVENT_CHOICE) {
        set(object, "line", json_integer(race_key_of(event).line));
        set(object, "occurrence", json_integer(race_key_of(event).occurrence));
        set(object, "unusual", json_boolean(event->number));
    } else if (event->kind == EVENT_PROMISE || event->kind == EVENT_REACTION) {
        static const char *const states[] = { "pending", "fulfilled", "rejected" };
        set(object, "promise", json_integer(event->number));
        set(object, "state", event->kind == EVENT_PROMISE ? name_of(states[event->value]) : NULL);
    }
    set_position(trace, object,
                 event->kind == EVENT_CHOICE ? 0 : trace_frame(trace, event->frame)->source,
                 trace_frame(trace, event->frame)->line);
}

static void describe(const struct trace *trace, const struct event *event, json_t *object)
{
    const bool labelled = event->kind == EVENT_BEGIN || event->kind == EVENT_LOOP ||
                          event->kind == EVENT_PLACE || event->kind == EVENT_REMOVE;
    set(object, "kind", name_of(event_name(event->kind)));
    set(object, "rule", event->rule ? name_of(rule_name(event->rule)) : NULL);
    set(object, "entry", event->entry ? json_integer(event->entry) : NULL);
    set(object, labelled ? "label" : "text",
        labelled ? label_of(trace, event->label) : text_of(trace, event->text));
    if (!event_is_step(event->kind))
        describe_change(trace, event, object);
    else if (event->kind == EVENT_FINISH)
        set(object, "status", json_integer(event->value));
    else if (event->kind == EVENT_LOOP && event->value)
        set(object, "wait", milliseconds(event->value));
    else if (event->kind != EVENT_BEGIN && event->value)
        set(object, "folded", json_integer(event->value));
}

static void set_queues(const struct trace *trace, json_t *object, uint32_t moment)
{
    static const char *const names[GROUP_COUNT] = { "ticks", "microtasks", "macrotasks",
                                                    "waiting" };
    for (enum group group = 0; group < GROUP_COUNT; group++) {
        struct listing listing;
        world_list(trace, group, moment, QUEUE_ENTRIES, &listing);
        json_t *queue = json_object();
        json_t *first = json_array();
        for (size_t i = 0; i < listing.count; i++)
            json_array_append_new(first,
                                  json_integer(trace->events.items[listing.placed[i]].entry));
        set(queue, "count", json_integer((json_int_t)listing.total));
        set(queue, "first", first);
        set(object, names[group], queue);
    }
}

static int append(const char *bytes, size_t count, void *out)
{
    buf_add(out, bytes, count);
    return 0;
}

void json_add_string(struct buf *out, const char *text, size_t bytes)
{
    json_t *string = string_of(text, bytes);
    json_dump_callback(string, append, out, JSON_ENCODE_ANY);
    json_decref(string);
}

/* Consumes the object. Pure ASCII, so that no text in it can act on a terminal. */
static void write_line(json_t *object, struct buf *out)
{
    json_dump_callback(object, append, out,
                       JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    buf_putc(out, '\n');
    json_decref(object);
}

static void write_header(const struct playback *playback, struct buf *out)
{
    const struct trace *trace = &playback->trace;
    json_t *object = json_object();
    set(object, "format", name_of("loopscope-trace"));
    set(object, "version", json_integer(FORMAT_VERSION));
    set(object, "host", name_of(host_name(playback->scenario.host)));
    set(object, "program", text_of(trace, trace->sources.items[0].name));
    write_line(object, out);
}

static void write_step(const struct playback *playback, size_t step, struct buf *out)
{
    const struct trace *trace = &playback->trace;
    const struct step *at = &trace->steps.items[step];
    const struct event *event = &trace->events.items[at->event];
    json_t *object = json_object();
    set(object, "step", json_integer((json_int_t)step));
    describe(trace, event, object);
    set(object, "callback", json_integer(at->callback));
    set(object, "time", milliseconds(event->time));
    set(object, "phase", name_of(phase_name(event->phase)));
    set(object, "turn", json_integer(event->turn));
    set(object, "depth", json_integer(trace_depth(trace, event->frame)));
    set(object, "stack", stack_of(trace, event->frame));

    json_t *changes = json_array();
    for (uint32_t moment = step ? at[-1].event + 1 : 0; moment < at->event; moment++) {
        json_t *change = json_object();
        describe(trace, &trace->events.items[moment], change);
        json_array_append_new(changes, change);
    }
    set(object, "changes", changes);
    set_queues(trace, object, at->event);
    write_line(object, out);
}

const struct step_format json_format = { write_header, write_step };
