/*
 * One run of a program, recorded by a child process and read as it comes. The child waits whenever
 * its pipe is full, so a program that never ends is recorded only as far as it is looked at.
 */
#pragma once

#include "findings/findings.h"
#include "host/scenario.h"
#include "program/program.h"
#include "trace/world.h"

#include <sys/types.h>

struct playback {
    struct program *program; /* borrowed; it keeps the files that the run loads */
    struct scenario scenario;
    struct trace trace;
    struct findings findings;
    VEC(struct file *) files; /* by source id, from 1 */
    pid_t recorder;
    int pipe; /* -1 once the trace is finished */
    /* See threads.c, below. */
    struct merged_run *merged;   /* owned; NULL in a worker's, and until the run has one */
    const struct playback *main; /* NULL but in a worker's */
};

enum detail {
    DETAIL_OUTPUT,
    DETAIL_STEPS
};

/* Copies the scenario. */
void playback_start(struct playback *playback, struct program *program,
                    const struct scenario *scenario, enum detail detail);
void playback_free(struct playback *playback);

/* Reads what has come, waiting up to `timeout_ms` (-1 for ever). False once nothing more will. */
bool playback_read(struct playback *playback, int timeout_ms);
/* Reads until a step of the run has arrived. False when the run ends before it. */
bool playback_reach(struct playback *playback, size_t step);
/* Reads the whole run, and returns its FINISH event. */
const struct event *playback_finish(struct playback *playback);
/* Waits for the first step. False when the program could not start; its FINISH says why. */
bool playback_started(struct playback *playback);

/* Whether the trace goes far enough past a step of the run to say what comes next. */
bool playback_knows_next(const struct playback *playback, size_t step);
/* Source 0 gives the main file. */
struct file *playback_file(const struct playback *playback, uint32_t source);
/* Adds about so many bytes of the code that a STATEMENT runs, as far as its first line goes. */
void playback_quote(const struct playback *playback, const struct event *statement, size_t bytes,
                    struct buf *out);
struct printed_line {
    char *text;
    uint32_t printed; /* the index of the event with which it began */
    uint32_t thread;  /* in whose trace that is */
};

NAMED_VEC(printed_lines, struct printed_line);

/* The first lines of standard output. */
struct printed_lines playback_lines(const struct playback *playback, size_t most);
void printed_lines_free(struct printed_lines *lines);
/* Sets the flag of each note that the run has met. */
void playback_find_notes(const struct playback *playback, bool noted[RULE_COUNT]);
/* Adds all that the program has written to standard output. */
void playback_output(const struct playback *playback, struct buf *out);

/* recorder.c */
/* Sets `recorder` and `pipe`, unless no pipe can be made. */
void recorder_start(struct playback *playback, enum detail detail);

/* threads.c */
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
