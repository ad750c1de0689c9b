/* The queues, the console and the stack at any step, worked out from the trace. */
#pragma once

#include "trace/trace.h"

enum {
    LISTING_ROOM = 256
};

struct listing {
    size_t total;                  /* in the group */
    size_t count;                  /* listed here */
    uint32_t placed[LISTING_ROOM]; /* the PLACE event of each, head first */
};

/* The groups of ready work, in the order in which they are served. */
static const enum group queue_groups[] = { GROUP_TICKS, GROUP_MICROTASKS, GROUP_MACROTASKS };

size_t world_count(const struct trace *trace, enum group group, uint32_t event_index);
/* Lists the first `wanted` entries of a group. */
void world_list(const struct trace *trace, enum group group, uint32_t event_index, size_t wanted,
                struct listing *out);

/* The same, and quicker, but of very many waiting entries it may miss some that are due sooner. */
void world_list_quickly(const struct trace *trace, enum group group, uint32_t event_index,
                        size_t wanted, struct listing *out);

/* Lists the first entries of one lane. */
void world_list_lane(const struct trace *trace, enum lane lane, uint32_t event_index, size_t wanted,
                     struct listing *out);

/* How many events of a kind there have been, and the last of them (or NULL). */
size_t world_seen(const struct trace *trace, enum event_kind kind, uint32_t event_index);
const struct event *world_last(const struct trace *trace, enum event_kind kind,
                               uint32_t event_index);

size_t world_line_count(const struct trace *trace, uint32_t event_index);
/* Adds a console line as it stood at an event, without its newline. */
void world_line(const struct trace *trace, size_t line, uint32_t event_index, struct buf *out);
/* The same, but no more of it than any screen can show. */
void world_line_head(const struct trace *trace, size_t line, uint32_t event_index, struct buf *out);

/* The first step that shows an event. It may not have arrived yet. */
size_t world_step_showing(const struct trace *trace, uint32_t event_index);
/* The callback that was running at an event, or 0. */
size_t world_running(const struct trace *trace, uint32_t event_index);
/* Its label, or 0. */
uint32_t world_running_label(const struct trace *trace, uint32_t event_index);
/* The stay that a PLACE event began. */
const struct stay *world_stay(const struct trace *trace, uint32_t placed);
/* The first PLACE of the entry of a PLACE event. */
uint32_t world_first_placed(const struct trace *trace, uint32_t placed);

/* When it became ready to run. A timer is ready once it is due, even if it is queued later. */
nanos world_ready_time(const struct trace *trace, uint32_t placed);

/*
 * Whether one press ends at this step: the start, the end of a callback, or the finish. A stretch
 * of the runtime's own callbacks takes a single press.
 */
bool world_rests_at(const struct trace *trace, size_t step);
/* How many callbacks are in the stretch that ends at this step. 0 unless there are several. */
uint32_t world_stretch_at(const struct trace *trace, size_t step);
/* The nearest such step before this one, or 0. */
size_t world_previous_rest(const struct trace *trace, size_t step);
/* The nearest such step after this one. False when it has not arrived, or there is none. */
bool world_next_rest(const struct trace *trace, size_t step, size_t *rest);
/* The index after which events count as new at a step. */
uint32_t world_new_after(const struct trace *trace, size_t step);

/* The top of a step's stack. At a callback's end that is its own function, about to return. */
uint32_t world_top_frame(const struct trace *trace, size_t step);
/* Whether a callback has begun at a step, and not yet ended. */
bool world_inside_callback(const struct trace *trace, size_t step);
/* The BEGIN of the next callback, or NULL. */
const struct event *world_next_begin(const struct trace *trace, size_t step);
/* The race that decides what runs after a step, or NULL. */
const struct event *world_race_ahead(const struct trace *trace, size_t step);

/* Whether a request had had its reply, or had lost it, as a callback began. */
bool world_was_answered(const struct trace *trace, uint32_t request, size_t callback);

/* Whether the entry of a PLACE event is a tick of Node's own. */
bool world_is_runtime_tick(const struct trace *trace, uint32_t placed);

/* Whether a label is that of the handle of a server that listens. */
bool world_is_server(const struct trace *trace, const struct label *label);
/* Or that of a Worker in Node, whose name is then its number. */
bool world_is_worker(const struct trace *trace, const struct label *label);
/* When a callback ended or, if that is later than a step, the time of that step. */
nanos world_end_time(const struct trace *trace, size_t callback, size_t step);

/* The step of the statement halfway through that time, whose stack shows where the callback has
 * spent it. */
size_t world_halfway(const struct trace *trace, size_t callback, size_t step);

/* The PLACE of the first server, socket or port that keeps the loop alive, or 0. */
uint32_t world_open_handle(const struct trace *trace, uint32_t event_index);
