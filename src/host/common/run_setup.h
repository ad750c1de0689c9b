/* What a host is given for one run. */
#pragma once

#include "host/scenario.h"
#include "program/program.h"
#include "trace/writer.h"

#include <signal.h>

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
    volatile sig_atomic_t *ticks;
};
