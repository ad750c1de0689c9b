/* Turns a label into a name. A callback of the program's is named by its code: "tick()". */
#pragma once

#include "base/buf.h"
#include "trace/trace.h"

enum {
    FULL_NAME_COLS = 40
};

/*
 * For a pane: "tick()", "() => log(3)", "rest of main()". The host's own work stands in brackets.
 * The program's words are cut to `cols`.
 */
void name_briefly(const struct trace *trace, uint32_t label, int cols, struct buf *out);
/* The same for a sentence, in which the host's own work is described. */
void name_in_words(const struct trace *trace, uint32_t label, int cols, struct buf *out);
/* The brief name and its line: "tick() :5". */
void name_in_list(const struct trace *trace, uint32_t label, struct buf *out);
/* Whether a frame is a callback's own function, which keeps the name that it had in its queue. */
bool name_covers_frame(const struct label *label, const struct frame *frame);
void name_frame(const struct trace *trace, const struct frame *frame, int cols, struct buf *out);
void name_frame_in_list(const struct trace *trace, const struct frame *frame, struct buf *out);
/* A call with its arguments, or a promise: "api('cat')", "fetch(…)". */
void name_call(const struct trace *trace, uint32_t container, int cols, struct buf *out);
/* The call that a label is the rest of, with the line at which it waits: "api('cat') :7". */
void name_suspended(const struct trace *trace, uint32_t label, int cols, struct buf *out);
/* Whose doing a change to a variable is: the call that made it, or else its callback. */
void name_writer(const struct trace *trace, const struct event *change, int cols, struct buf *out);
/* The values that go with a callback's name as of an event, if any: " i=3", " ← 'a'". */
void name_values(const struct trace *trace, uint32_t label, uint32_t event_index, struct buf *out);
/* Adds " for GET /health" if the entry of an event works for a request. Returns whether it does. */
bool name_request(const struct trace *trace, const struct event *event, struct buf *out);
/* For the entry of an event, if it is to settle the promise of a call: " for sleep(120)". */
void name_purpose(const struct trace *trace, const struct event *event, uint32_t event_index,
                  struct buf *out);
/* A write for a list: "state.results: ['a']". */
void name_write(const struct trace *trace, const struct event *write, struct buf *out);
/* What a slot reads after a change, which may be NULL. */
const char *value_text(const struct trace *trace, const struct event *change);

/* "main thread" or "worker 1". In words, the first has its article. */
void thread_name(uint32_t id, struct buf *out);
void thread_name_in_words(uint32_t id, struct buf *out);

/* NULL for the main file, whose lines go by their numbers alone. */
const char *name_of_file(const struct trace *trace, uint32_t source);
/* Adds ":5", with the file's name first when it is not the main one. */
void name_position(const struct trace *trace, uint32_t source, uint32_t line, struct buf *out);
/* The same after a space, to follow a name. Line 0 adds nothing. */
void name_add_position(const struct trace *trace, uint32_t source, uint32_t line, struct buf *out);
/* Adds the letter of a chain of promises: "A" to "Z", then "A2". */
void name_promise_chain(uint32_t chain, struct buf *out);
