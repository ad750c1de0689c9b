#include "trace/writer.h"

enum {
    FLUSH_BYTES = 32 * 1024
};

static struct writer *main_of(struct writer *writer)
{
    return writer->main ? writer->main : writer;
}

static void take_over(struct writer *writer);

void writer_free(struct writer *writer)
{
    if (writer->main && writer->main->last_worker == writer)
        take_over(writer->main);
    vec_free(&writer->frames);
    buf_free(&writer->outgoing);
    vec_free(&writer->held);
    vec_free(&writer->labels);
    map_free(&writer->known_texts);
    map_free(&writer->known_labels);
    map_free(&writer->known_frames);
}

void writer_flush(struct writer *writer)
{
    writer = main_of(writer);
    if (writer->outgoing.length)
        writer->sink(writer->sink_context, writer->outgoing.bytes, writer->outgoing.length);
    buf_truncate(&writer->outgoing, 0);
}

void writer_salvage(const struct writer *writer)
{
    static const struct record_header header = { RECORD_EVENT, 0, sizeof(struct event) };
    writer->sink(writer->sink_context, writer->outgoing.bytes, writer->outgoing.length);
    for (size_t i = writer->held_first; i < writer->held.count; i++) {
        writer->sink(writer->sink_context, (const char *)&header, sizeof(header));
        writer->sink(writer->sink_context, (const char *)&writer->held.items[i],
                     sizeof(struct event));
    }
}

/* Returns its id. */
static uint32_t send_record(struct writer *writer, enum record_kind kind, const void *payload,
                            size_t bytes)
{
    const struct record_header header = { kind, writer->thread, (uint32_t)bytes };
    struct buf *outgoing = &main_of(writer)->outgoing;
    /* If memory runs out, it must not be between the header and the payload. */
    buf_reserve(outgoing, sizeof(header) + bytes);
    buf_add(outgoing, &header, sizeof(header));
    buf_add(outgoing, payload, bytes);
    if (outgoing->length >= FLUSH_BYTES)
        writer_flush(writer);
    return ++writer->sent[kind];
}

uint32_t writer_text(struct writer *writer, const char *bytes, size_t count)
{
    return send_record(writer, RECORD_TEXT, bytes, count);
}

uint32_t writer_name(struct writer *writer, const char *name)
{
    if (!name || !*name)
        return 0;
    uint32_t *id = map_at(&writer->known_texts, name, strlen(name));
    if (!*id)
        *id = writer_text(writer, name, strlen(name));
    return *id;
}

uint32_t writer_take_name(struct writer *writer, struct buf *name)
{
    const uint32_t id = writer_name(writer, name->bytes);
    buf_free(name);
    return id;
}

uint32_t writer_label(struct writer *writer, const struct label *label)
{
    uint32_t *id = map_at(&writer->known_labels, label, sizeof(*label));
    if (!*id) {
        *id = send_record(writer, RECORD_LABEL, label, sizeof(*label));
        vec_push(&writer->labels, *label);
    }
    return *id;
}

struct label writer_label_of(const struct writer *writer, uint32_t id)
{
    return id ? writer->labels.items[id - 1] : (struct label){ 0 };
}

uint32_t writer_container(struct writer *writer, const struct container *container)
{
    return send_record(writer, RECORD_CONTAINER, container, sizeof(*container));
}

uint32_t writer_slot(struct writer *writer, struct slot slot)
{
    return send_record(writer, RECORD_SLOT, &slot, sizeof(slot));
}

uint32_t writer_new_entry(struct writer *writer)
{
    return ++main_of(writer)->entries;
}

uint32_t writer_frame(struct writer *writer, const struct frame *frame)
{
    uint32_t *id = map_at(&writer->known_frames, frame, sizeof(*frame));
    if (!*id) {
        *id = send_record(writer, RECORD_FRAME, frame, sizeof(*frame));
        vec_push(&writer->frames, *frame);
    }
    return *id;
}

struct position writer_position_of(const struct writer *writer, uint32_t frame)
{
    struct frame at = { .parent = frame };
    while (!at.source && at.parent)
        at = writer->frames.items[at.parent - 1];
    return (struct position){ at.source, at.line };
}

uint32_t writer_source(struct writer *writer, const char *name, const char *path,
                       const char *content)
{
    struct source_ids source;
    source.name = writer_name(writer, name);
    source.path = writer_name(writer, path);
    source.content = content ? writer_text(writer, content, strlen(content)) : 0;
    return send_record(writer, RECORD_SOURCE, &source, sizeof(source));
}

bool writer_wants(const struct writer *writer, enum event_kind kind)
{
    if (writer->muted)
        return false;
    return writer->detailed || kind == EVENT_OUTPUT || kind == EVENT_CHOICE || kind == EVENT_NOTE ||
           kind == EVENT_BOUNDS || kind == EVENT_START || kind == EVENT_FINISH;
}

static void send_event(struct writer *writer, const struct event *event)
{
    if (event->kind != EVENT_SWITCH)
        writer->last_sent = *event;
    send_record(writer, RECORD_EVENT, event, sizeof(*event));
}

static void add_event(struct writer *writer, const struct event *event)
{
    writer->position++;
    if (writer->holding)
        vec_push(&writer->held, *event);
    else
        send_event(writer, event);
}

/* Each thread holds its events back by itself, so only these tell the order of all. */
static void take_over(struct writer *writer)
{
    struct writer *main = main_of(writer);
    struct writer *last = main->last_worker ? main->last_worker : main;
    last->switches++;
    add_event(last, &(struct event){ .kind = EVENT_SWITCH, .number = writer->thread });
    main->last_worker = writer->main ? writer : NULL;
}

void writer_event(struct writer *writer, const struct event *event)
{
    if (writer->main ? writer->main->last_worker != writer : writer->last_worker != NULL)
        take_over(writer);
    add_event(writer, event);
}

void writer_hold(struct writer *writer)
{
    writer->holding = true;
}

void writer_release(struct writer *writer, uint64_t position)
{
    const size_t kept = (size_t)(writer->position - position);
    while (writer->held.count - writer->held_first > kept)
        send_event(writer, &writer->held.items[writer->held_first++]);

    const size_t left = writer->held.count - writer->held_first;
    if (writer->held_first > left) {
        memmove(writer->held.items, writer->held.items + writer->held_first,
                left * sizeof(struct event));
        writer->held.count = left;
        writer->held_first = 0;
    }
}

void writer_resume(struct writer *writer)
{
    writer_release(writer, writer->position);
    writer->holding = false;
}

void writer_late_event(struct writer *writer, struct event event)
{
    event.time = writer->last_sent.time;
    event.phase = writer->last_sent.phase;
    event.turn = writer->last_sent.turn;
    send_event(writer, &event);
}
