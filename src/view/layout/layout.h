/*
 * Where each pane is. That depends on the run, the terminal's size and the user's choices, but
 * never on the step, so panes stay still as the user moves. measure.c finds the `extents`, and
 * arrange.c turns them into `places`.
 */
#pragma once

#include "view/draw/code_rows.h"
#include "view/task_queues.h"
#include "view/view.h"

enum {
    MEASURED_STEPS = 2000,
    MEASURED_LINES = 64,
    RAIL_COLS = 2, /* kept free to the right of COLUMN_RUNTIME */
};

struct extents {
    bool whole; /* the run ends within the steps that were measured */
    size_t callbacks;
    /* The most rows that each needs at once. The place that a callback has just left takes one. */
    int peaks[PANE_COUNT];
    int queue_peaks[TASK_QUEUE_COUNT];
    int name_cols;                 /* of the widest callback */
    int task_cols;                 /* in which any macrotask can be read */
    int line_cols[MEASURED_LINES]; /* of the first lines of output */
    int requests;                  /* the lanes of those from outside */
    int workers;
    uint32_t sources;
    unsigned roles; /* a bit for each that a callback has */
    size_t steps;
    size_t steps_with_variables;
    bool has_findings;
    bool has_letters;  /* it has chains of promises that are worth telling apart */
    bool has_rewrites; /* it has jobs that can be spelt out with `then` */
    bool needs_ring;   /* it has work that no plain queue of macrotasks could show */
    bool is_timed;     /* durations say more about it than the order does */
};

enum arrangement {
    ARRANGE_RUN,
    ARRANGE_CALLS,
    ARRANGE_HALF, /* one of two runs side by side */
    ARRANGE_QUIZ
};

struct layout_params {
    struct rect body;
    enum arrangement arrangement;
    enum pane alone; /* the pane that has the whole body; PANE_COUNT for none */
    unsigned asked;  /* as in struct view */
    bool hides_comments;
    int workers;             /* that there is room for */
    struct rect thread_rows; /* above the body */
    bool has_two_machines;   /* the main thread's and a worker's, each with a heading */
};

/* Which part of which file the source pane shows. */
struct source_window {
    uint32_t source;
    uint32_t top;
};

struct layout {
    struct extents extents;
    struct layout_params params;
    struct rect places[PANE_COUNT]; /* with the title's row; no rows for a pane that is left out */
    unsigned closed;                /* a bit for each box that has a bottom of its own */
    int worker_shift; /* by which a worker's machine is to the right of those places */
    int narration_rows;
    int narration_cols;                /* for which those were counted */
    struct rect source_size;           /* as last shown; the next two are for that */
    VEC(struct code_rows) files;       /* by source id, each made when it is first shown */
    VEC(struct source_window) windows; /* at regular steps from the first */
};

struct playback;
struct scene;

/* measure.c */
/* It sees only what has been recorded. If the run goes on, each pane gets some room anyway. */
struct extents measure_run(const struct playback *playback);
/* Makes room for another run too. With `only_new`, what has room already stays as it is. */
void measure_widen(struct extents *extents, const struct extents *other, bool only_new);

/* arrange.c */
/* A bit for each. */
unsigned panes_in(enum pane_column column);
/* Places the panes of the scene's layout in `body`, unless nothing has changed since last time. */
void arrange_panes(const struct scene *scene, enum arrangement arrangement, struct rect body);

/* Starts again with the extents of another run. The panes must then be arranged again. */
void layout_reset(struct layout *layout, struct extents extents);
/* Frees the caches of the source. The layout can still be used, and fills them again. */
void layout_free(struct layout *layout);
