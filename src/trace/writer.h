/*
 * Turns events into records, in the order in which things happened.
 *
 * The engine learns that a promise job was queued only when that job runs. So it can hold events
 * back, and put the news in at its true place. Readers never see the delay.
 */
#pragma once

#include "base/map.h"
#include "trace/event.h"

typedef void writer_sink(void *context, const char *bytes, size_t count);

struct writer {
    bool detailed; /* false keeps only output, races, notes and the two ends of the run */
    bool muted;    /* drops every new event */
    writer_sink *sink;
    void *sink_context;
    struct buf outgoing;

    /* A worker has a writer of its own, which sends its records through the main thread's. */
    struct writer *main; /* NULL in that one */
    uint16_t thread;
    struct writer *last_worker; /* in that one: whose event was the run's last; NULL for its own */

    bool holding;
    VEC(struct event) held;
    size_t held_first;      /* items before this one are gone */
    uint64_t position;      /* how many events have been written, held ones included */
    uint64_t switches;      /* among those */
    struct event last_sent; /* gives a late event its time and place */

    struct map known_texts;
    struct map known_labels;
    struct map known_frames;
    VEC(struct label) labels;
    VEC(struct frame) frames;
    uint32_t sent[RECORD_SLOT + 1]; /* of each kind */
    uint32_t entries;               /* in the main thread's, for all */
};

/* A worker's may be freed once it holds nothing. */
void writer_free(struct writer *writer);

/* Each defines something and returns its id. Equal names, labels and frames share one. */
uint32_t writer_text(struct writer *writer, const char *bytes, size_t count);
uint32_t writer_name(struct writer *writer, const char *name);
uint32_t writer_take_name(struct writer *writer, struct buf *name); /* frees the buffer */
uint32_t writer_label(struct writer *writer, const struct label *label);
uint32_t writer_frame(struct writer *writer, const struct frame *frame);
uint32_t writer_source(struct writer *writer, const char *name, const char *path,
                       const char *content);
uint32_t writer_container(struct writer *writer, const struct container *container);
uint32_t writer_slot(struct writer *writer, struct slot slot);
uint32_t writer_new_entry(struct writer *writer);
/* The label that an id was given for. */
struct label writer_label_of(const struct writer *writer, uint32_t id);
/* The line of the nearest frame, from this one down, that has one. */
struct position writer_position_of(const struct writer *writer, uint32_t frame);

/* How many events this thread has had. That others have run meanwhile is none. */
static inline uint64_t writer_own_events(const struct writer *writer)
{
    return writer->position - writer->switches;
}

bool writer_wants(const struct writer *writer, enum event_kind kind);
void writer_event(struct writer *writer, const struct event *event);
/* Hands everything that is not held to the sink. */
void writer_flush(struct writer *writer);

/* Sends everything, held or not, without allocating: safe in a signal handler if the sink is. */
void writer_salvage(const struct writer *writer);

/* Holds all further events. */
void writer_hold(struct writer *writer);
/* Lets go of the events before `position`. */
void writer_release(struct writer *writer, uint64_t position);
/* Lets go of all events, and stops holding. */
void writer_resume(struct writer *writer);
/* Puts an event ahead of all that are held. */
void writer_late_event(struct writer *writer, struct event event);
