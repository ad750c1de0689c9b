/* Runs another program, with no shell, and collects what it prints. */
#pragma once

#include "base/buf.h"
#include "base/system.h"

struct process_result {
    struct buf output; /* standard output; the caller frees it */
    int error;         /* an errno, when it could not be started */
    bool overran;      /* it was killed, for its time or the size of its output */
    int status;
};

struct process_limits {
    int64_t milliseconds;
    size_t output_bytes;
};

struct process_result process_run(const struct launch *launch, struct process_limits limits);
