/* What a host is given for one run. */
#pragma once

#include "host/scenario.h"
#include "program/program.h"
#include "trace/writer.h"

#include <stdatomic.h>

struct host;
struct thread;

/* What a worker is started with. */
struct worker_setup {
    struct host *main;
    struct thread *thread;
    struct file *file;
    bool is_module;
    uint32_t port;        /* of its channel to the thread that has started it */
    uint64_t parent_step; /* at which that did so */
    struct position made_at;
};

/* All is borrowed. The program keeps each file that the run loads. */
struct run_setup {
    struct program *program;
    const struct scenario *scenario;
    struct writer *writer;
    size_t stack_bytes; /* that the caller's stack has left */
    /*
     * For the limit on time, the caller adds 1 for each 1/TICKS_PER_SECOND of a second of processor
     * time. The run sets it back to 0 whenever it has counted them.
     */
    atomic_int *ticks;
    const struct worker_setup *worker; /* NULL for the main thread */
};
