/*
 * The child process that runs a program and writes its trace to a pipe. The process is what lets a
 * run wait for its reader, and be ended when one built-in function never returns.
 * If it has to end at a limit without writing its last event, its exit status is that limit's rule.
 */
#pragma once

#include "host/scenario.h"
#include "program/program.h"
#include "trace/event.h"

#include <sys/types.h>

/* Returns the child's id, and stores the end of the pipe to read; or -1, if it cannot be made. */
pid_t recorder_start(struct program *program, const struct scenario *scenario, bool is_detailed,
                     int *pipe);
