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
    /* See threads.h. */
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
/* Reads until a step of the run (threads.h) has arrived. False when the run ends before it. */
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
