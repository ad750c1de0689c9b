/* Lets a front end show that long work is going on, and call it off. A process has one watcher. */
#pragma once

#include "base/mem.h"

enum progress_stage {
    STAGE_RUNNING,   /* counts the steps of a run */
    STAGE_SEARCHING, /* runs, in the search for orders */
    STAGE_DRAWING,   /* steps of a recording */
};

struct progress {
    enum progress_stage stage;
    size_t count;
    int64_t elapsed_ms; /* since the watcher was set */
};

enum {
    PROGRESS_PERIOD_MS = 100
};

/* Is called at most once in that period. Returns false to call the work off. */
typedef bool progress_watcher(void *context, struct progress progress);

/* NULL for none. */
void progress_watch(progress_watcher *watcher, void *context);
/* False once the work has been called off. */
bool progress_report(enum progress_stage stage, size_t count);
/* While runs are counted, their steps are not. 0 ends that. */
void progress_count_runs(size_t runs);
