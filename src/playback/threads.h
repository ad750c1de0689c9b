/*
 * A run as a whole, with all its threads. Each worker has a playback of its own, which is read just
 * as the main thread's is. This puts their events in the order in which they happened:
 *
 *     step of the run   0  1  2  3  4  5
 *     main              0  1        2  3
 *     worker 1                0  1
 *
 * Each function takes the main thread's playback. With no worker, the run's steps are simply its
 * own.
 */
#pragma once

#include "playback/playback.h"

/* A callback that runs for so long keeps its thread busy. */
#define LONG_CALLBACK (3 * MILLISECOND)

/* An event, and the thread in whose trace it is. Neither lasts past the next read. */
struct run_event {
    const struct playback *thread;
    const struct event *event;
    size_t seen; /* by run_next */
};

/* A step of one thread. */
struct thread_step {
    const struct playback *thread;
    size_t step;
};

/* For playback.c: takes in what has arrived, and frees the workers. */
void run_update(struct playback *main);
void run_free(struct playback *main);
struct trace *run_worker_trace(struct trace *main, uint32_t thread);

/* How many threads have taken a step so far. Their ids count from 0, which is the main one. */
uint32_t run_threads(const struct playback *main);
const struct playback *run_thread(const struct playback *main, uint32_t id);
/* The main thread's playback, from any that run_thread has given. */
const struct playback *run_main(const struct playback *thread);

size_t run_step_count(const struct playback *main);
struct thread_step run_step(const struct playback *main, size_t step);
/* A step's time. One thread can be a little behind another, but this never goes back. */
nanos run_time(const struct playback *main, size_t step);
/* The run's step for one of a thread's. SIZE_MAX if that has yet to arrive. */
size_t run_step_of(const struct playback *thread, size_t own_step);
/* How many steps a thread has taken, up to and with a step of the run. */
size_t run_steps_taken(const struct playback *thread, size_t step);
/* Whether the whole run ends at a step, and not just a worker. */
bool run_ends_at(const struct playback *main, size_t step);

/* How many callbacks all threads have begun by a step, and in all so far. */
size_t run_callbacks(const struct playback *main, size_t step);
size_t run_callback_count(const struct playback *main);
/* The step at which the nth of those begins, from 1. */
size_t run_begin(const struct playback *main, size_t n);
/* The first step after a BEGIN at which any callback ends. SIZE_MAX if that has yet to arrive. */
size_t run_end_after(const struct playback *main, size_t begin);

/*
 * As world_rests_at and the rest. A worker's start is no rest, but its end is. A long callback
 * also has a rest inside it, so that it is seen to start: if another thread's ends first, or if it
 * is a worker's and very long.
 */
bool run_rests_at(const struct playback *main, size_t step);
size_t run_previous_rest(const struct playback *main, size_t step);
bool run_next_rest(const struct playback *main, size_t step, size_t *rest);

/* The console has the lines of all threads. */
size_t run_line_count(const struct playback *main, size_t step);
/* The OUTPUT that starts one of them. */
struct run_event run_line(const struct playback *main, size_t line);
/* Its index among the lines of that thread. */
size_t run_own_line(const struct playback *main, size_t line);
/* Adds a line as it stood at a step, as world_line or world_line_head does. */
void run_add_line(const struct playback *main, size_t line, size_t step, bool whole,
                  struct buf *out);

/* All events, in order. */
size_t run_event_count(const struct playback *main);
struct run_event run_event_at(const struct playback *main, size_t index);
/* The same, for a kind that is no step and no PLACE. */
size_t run_count(const struct playback *main, enum event_kind kind);
struct run_event run_nth(const struct playback *main, enum event_kind kind, size_t n);
/* Goes through those: `for (struct run_event at = { 0 }; run_next(main, EVENT_NOTE, &at);)` */
bool run_next(const struct playback *main, enum event_kind kind, struct run_event *at);
/* How many of that kind a step shows, and the first step that shows the nth. */
size_t run_seen(const struct playback *main, enum event_kind kind, size_t step);
size_t run_step_showing(const struct playback *main, enum event_kind kind, size_t n);
