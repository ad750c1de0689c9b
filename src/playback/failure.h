/* Whether a finished run went wrong, and where. docs/check.md has the rules. */
#pragma once

#include "playback/playback.h"

/* A later kind says more of what is wrong with a program. */
enum failure_kind {
    FAILURE_NONE,
    FAILURE_STOP, /* loopscope cut the run short, so nobody knows */
    FAILURE_HANG, /* only a run with DETAIL_STEPS shows one */
    FAILURE_STATUS,
    FAILURE_THROW,
};

struct failure {
    enum failure_kind kind;
    uint32_t thread;
    uint32_t event;   /* the index, in that thread's trace, of the one that shows it */
    const char *file; /* borrowed from the program */
    uint32_t line;    /* 0 when it is not known */
    char *error;      /* owned: what was thrown, or else last written to standard error; or NULL */
};

/*
 * The run must be of a scenario that `is_searched`. With `may_wait`, an await is no hang while a
 * server or a page still waits for input.
 */
struct failure failure_of(const struct playback *playback, bool may_wait);
bool failure_is_same(const struct failure *a, const struct failure *b);
void failure_free(struct failure *failure);
