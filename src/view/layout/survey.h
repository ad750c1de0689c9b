/* What a run needs room for, found by looking through its start before anything is drawn. */
#pragma once

#include "view/panes/task_queues.h"

enum {
    SURVEYED_STEPS = 2000,
    MEASURED_LINES = 64,
};

struct survey {
    bool whole; /* the run ends within the steps that were looked at */
    size_t callbacks;
    /* The most rows that each needs at once. The place that a callback has just left takes one. */
    int peaks[PANE_COUNT];
    int queue_peaks[TASK_QUEUE_COUNT];
    int name_cols;                 /* of the widest callback */
    int task_cols;                 /* in which any macrotask can be read */
    int line_cols[MEASURED_LINES]; /* of the first lines of output */
    uint32_t sources;
    unsigned roles; /* a bit for each that a callback has */
    size_t steps;
    size_t steps_with_variables;
    bool has_letters;  /* it has chains of promises that are worth telling apart */
    bool has_rewrites; /* and jobs that can be spelt out with `then` */
    bool needs_ring;   /* it has work that no plain queue of macrotasks could show */
    bool is_timed;     /* how long things take says more than their order */
};

/* It sees only what has been recorded. Of a run that goes on, it assumes a little of everything. */
struct survey survey_of(const struct playback *playback);
/* Makes room for another run too. With `only_new`, what has room already stays as it is. */
void survey_widen(struct survey *survey, const struct survey *other, bool only_new);
