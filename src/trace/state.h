/* The program's variables and calls as of any event, worked out from its trace. */
#pragma once

#include "trace/world.h"

enum {
    LONGEST_AWAIT_PATH = 16
};

/* Calls and promises that wait for one another, the outermost first. */
struct await_path {
    size_t count;
    uint32_t containers[LONGEST_AWAIT_PATH];
    bool is_cut; /* it has more before the first */
};

bool await_path_has(const struct await_path *path, uint32_t container);

/* Whether the trace still tells of values and calls. */
bool state_is_followed(const struct trace *trace, uint32_t event_index);

/* How many times a slot has changed, and the last of those changes (or NULL). */
size_t state_changes(const struct trace *trace, uint32_t slot, uint32_t event_index);
const struct event *state_of_slot(const struct trace *trace, uint32_t slot, uint32_t event_index);
/* Whether a change is one that the program's text asks for, and not the side effect of another. */
bool state_is_write(const struct trace *trace, const struct event *change);
/* The innermost scope that a change was made in. Without a frame, that of its callback. */
uint32_t state_scope_of(const struct trace *trace, const struct event *change);
/* The call that a label is the rest of, or 0. */
uint32_t state_resumed_by(const struct trace *trace, uint32_t label);

/* Whether a call or a promise has started, and has not settled. */
bool state_is_open(const struct trace *trace, uint32_t container, uint32_t event_index);
/* The event by which it has settled, or NULL. */
const struct event *state_settling(const struct trace *trace, uint32_t container,
                                   uint32_t event_index);
/* The first call or promise that has waited for a container, or 0. */
uint32_t state_first_awaiter(const struct trace *trace, uint32_t container, uint32_t event_index);
/* The same, of those that are still open. */
uint32_t state_awaiter(const struct trace *trace, uint32_t container, uint32_t event_index);
/* The path of open awaiters that ends at a container. */
struct await_path state_await_path(const struct trace *trace, uint32_t container,
                                   uint32_t event_index);
/* The PLACE by which a call has last been suspended, or NULL. */
const struct event *state_last_await(const struct trace *trace, uint32_t call,
                                     uint32_t event_index);
/* The same, but only if the call is still waiting there for its promise. */
const struct event *state_waiting_at(const struct trace *trace, uint32_t call,
                                     uint32_t event_index);

static inline const struct container *container_of(const struct trace *trace, uint32_t id)
{
    return &trace_container(trace, id)->container;
}
