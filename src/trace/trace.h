/* A run as read from its records: append-only, and all that front ends know of it. */
#pragma once

#include "base/map.h"
#include "trace/history.h"

struct step {
    uint32_t event;     /* its index */
    uint32_t callback;  /* the last one begun, from 1 */
    uint32_t deepest;   /* the deepest stack of that callback so far */
    uint32_t frame;     /* the last stack of that callback */
    uint32_t statement; /* the index of its last STATEMENT, or 0 */
};

struct callback {
    uint32_t begin;   /* a step */
    uint32_t end;     /* a step, or STILL_THERE */
    uint32_t placed;  /* the index of its entry's last PLACE, or 0 */
    uint32_t request; /* text: the name of the request that it works for, or 0 */
    /* How many callbacks in a row, up to and with this one, were only the runtime's own work. */
    uint32_t stretch;
};

/* A request from outside. */
struct request_log {
    uint32_t name;    /* text */
    uint32_t arrived; /* the index of its connection's first PLACE; 0 if it was refused */
    uint32_t settled; /* the index of the note on what became of it, or 0 */
};

struct console_line {
    uint32_t event;  /* the output that starts the line */
    uint32_t offset; /* in that output's text */
};

struct text_span {
    size_t start;
    size_t bytes;
};

/* A container, and what the run has told of it. An event index of 0 stands for never. */
struct container_log {
    struct container container;
    VEC(uint32_t) slots;
    uint32_t reached; /* of an object: when a slot first led to it */
    uint32_t started; /* the rest is for a call or a promise that is followed */
    uint32_t settled;
    uint32_t dropped; /* for the first time */
    struct event_indexes needs;
    struct event_indexes needed_by;
    struct event_indexes reads;
    struct event_indexes awaits; /* the first PLACE of each rest of it */
};

struct slot_log {
    struct slot slot;
    struct event_indexes changes;
    struct event_indexes reads;
};

/* What the run has told of an entry. */
struct entry_log {
    uint32_t placed;  /* the index of its last PLACE, or 0 */
    uint32_t ordinal; /* its place among those of its line, from 1 */
    uint32_t request; /* as in struct callback */
    uint32_t promise; /* the container of the promise that it is to settle, or 0 */
    uint32_t message; /* the index of its RECEIVE, if it is from another thread; otherwise 0 */
};

/* A point at which the run goes on in another thread. */
struct thread_switch {
    uint32_t events; /* that this one has had by then */
    uint32_t to;
};

/* Of one thread. playback/threads.c puts those of a run together. */
struct trace {
    uint32_t thread; /* 0 for the main one */
    VEC(struct thread_switch) switches;
    /* In the main thread's, if it may have workers: gives the trace for a record of another. */
    struct trace *(*worker_trace)(struct trace *main, uint32_t thread);

    VEC(struct event) events;
    VEC(struct step) steps;
    VEC(struct callback) callbacks;
    VEC(struct label) labels;
    VEC(struct frame) frames;
    VEC(struct source_ids) sources;
    VEC(struct container_log) containers;
    VEC(struct slot_log) slots;
    VEC(uint32_t) calls; /* the containers of those that are followed, by start */
    uint32_t values_end; /* the event from which values and calls are not followed, or 0 */
    VEC(struct text_span) texts;
    struct buf text_bytes;

    uint32_t header_lines; /* of the main file, which labels and frames do not count */
    size_t pool_size;      /* 0 unless the program has chosen one */
    struct history lanes[LANE_COUNT];
    VEC(struct entry_log) entries; /* by id */
    struct map entries_by_line;
    VEC(struct request_log) requests;          /* in the order in which they came */
    struct event_indexes by_kind[EVENT_COUNT]; /* kept for all kinds but steps and PLACE */
    VEC(struct console_line) lines;
    uint32_t open_stream; /* whose last line has no newline yet, or 0; streams never share a line */

    struct buf partial; /* the start of a record that has not all arrived */
    bool finished;
};

/* Takes any stretch of the record stream. Pointers into the trace do not last past it. */
void trace_feed(struct trace *trace, const char *bytes, size_t count);
/* Ends a trace whose recorder could not. */
void trace_cut(struct trace *trace, enum rule why);
/* From now on, the main file's lines are numbered from the one after its header. */
void trace_skip_header(struct trace *trace, uint32_t lines);
void trace_free(struct trace *trace);

/* Id 0 gives an empty text, label, frame, container, slot or entry. */
const char *trace_text(const struct trace *trace, uint32_t id);
size_t trace_text_bytes(const struct trace *trace, uint32_t id);
const struct label *trace_label(const struct trace *trace, uint32_t id);
const struct frame *trace_frame(const struct trace *trace, uint32_t id);
const struct container_log *trace_container(const struct trace *trace, uint32_t id);
const struct slot_log *trace_slot(const struct trace *trace, uint32_t id);
const struct entry_log *trace_entry(const struct trace *trace, uint32_t id);
/* The call, or the script's top level, that a scope belongs to. 0 when that is not known. */
uint32_t trace_call_of(const struct trace *trace, uint32_t scope);
/* The nearest frame, from this one down, that is no built-in function's; or else the last. */
const struct frame *trace_source_frame(const struct trace *trace, uint32_t frame);
uint32_t trace_depth(const struct trace *trace, uint32_t frame);
/* A line's number in its file, which counts the header. */
uint32_t trace_file_line(const struct trace *trace, struct position position);

const struct event *trace_step_event(const struct trace *trace, size_t step);
/* Callbacks count from 1. */
const struct callback *trace_callback(const struct trace *trace, size_t callback);
const struct event *trace_callback_event(const struct trace *trace, size_t callback);
uint32_t trace_label_id(const struct trace *trace, size_t callback); /* 0 for callback 0 */
/* The FINISH event, or NULL while the run goes on. */
const struct event *trace_finish(const struct trace *trace);

static inline uint32_t index_of_event(const struct trace *trace, const struct event *event)
{
    return (uint32_t)(event - trace->events.items);
}

/* Counts from 0, among the events of a kind that `by_kind` keeps. */
static inline const struct event *trace_nth(const struct trace *trace, enum event_kind kind,
                                            size_t n)
{
    return &trace->events.items[trace->by_kind[kind].items[n]];
}
