/*
 * One run of a program, on the host that its scenario names. All of its state is reached from the
 * call below, so several can be under way in one process.
 */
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

/* Runs the program to its end, and hands the whole trace to the writer's sink. */
enum run_ending run_program(const struct run_setup *setup);
