/*
 * A finding is something that has gone wrong in a run, such as a promise that nothing waited for.
 * It is a fact about one step, and rests only on the trace up to there. So it is the same whether
 * or not the rest has been recorded yet.
 *
 * Each kind is a FINDING rule in trace/event.h, and a row of words in explain/findings.c.
 */
#pragma once

#include "syntax/file.h"
#include "trace/state.h"

/* What a finding's sentence names. */
struct reference {
    enum reference_kind {
        REFERS_TO_TEXT,
        REFERS_TO_LABEL,
        REFERS_TO_CALL,    /* a container */
        REFERS_TO_LINE,    /* a frame */
        REFERS_TO_BLOCKER, /* a callback, with where it spent its time */
        REFERS_TO_HANGS,   /* all of them */
    } kind;
    uint32_t id;
};

struct finding {
    enum rule rule;
    uint32_t step; /* at which it shows */
    size_t cause;  /* an earlier step, or 0 */
    /* Its line is that of the frame or, without one, of the label. */
    uint32_t frame;
    uint32_t label;
    struct reference who;
    struct reference what;
    nanos time;
    /* For a conflict over a value, the indexes of three events. Only `other` is always there. */
    uint32_t read;  /* that has gone stale */
    uint32_t other; /* the change that came between, or was written over */
    uint32_t write; /* that replaces what that change made */
    bool is_repeat; /* an earlier one has the same rule and line */
};

/* A task and the jobs after it, if together they have kept the loop from other work for long. */
struct hold {
    nanos began;
    nanos ended;
    size_t longest; /* of those callbacks */
};

/* How long something has been held up. For a request, that adds up over its callbacks. */
struct delay {
    uint32_t request; /* text, or 0 */
    nanos time;
    nanos counted_to;
    nanos longest; /* behind one hold: */
    struct hold hold;
    bool has_others; /* work of another kind has held it up too */
};

struct findings {
    VEC(struct finding) all; /* by step */
    /* The PLACE of each await that the run has left at its end, and not on purpose. */
    struct event_indexes hangs;

    /* The rest is the detectors' own. */
    size_t steps_searched;
    struct TSTree *page_tree; /* owned: of a page's scripts; made on first use */
    VEC(struct hold) holds;
    VEC(struct delay) requests;
    struct hold current; /* which may yet become one of those */
};

void findings_free(struct findings *findings);

/* How many there are, up to and with a step. */
size_t findings_up_to(const struct findings *findings, size_t step);
/* The same, without the repeats. */
size_t findings_distinct(const struct findings *findings, size_t step);
/* Goes through those of one step that are no repeats, from NULL. False once there are no more. */
bool findings_next(const struct findings *findings, size_t step, const struct finding **finding);
/* The one to show at a step, or NULL: the gravest of its press or, at the end, of the run. */
const struct finding *findings_at(const struct findings *findings, const struct trace *trace,
                                  size_t step);
struct position finding_position(const struct finding *finding, const struct trace *trace);

/* detectors.c */
/* Searches the steps that are new. `files` are the trace's sources; the first may be a page. */
void findings_update(struct findings *findings, const struct trace *trace,
                     struct file *const *files, bool is_page);

/* endings.c */
/* Whether the program has ended by itself at an event, and with no error. */
bool findings_is_calm_end(const struct event *event);
