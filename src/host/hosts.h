/* The way into the hosts, for code that must not see the engine. */
#pragma once

#include "host/scenario.h"
#include "program/program.h"
#include "trace/writer.h"

/* Each runs a program to its end, writes its trace, and ends the process. */
_Noreturn void node_host_run(struct program *program, const struct scenario *scenario,
                             struct writer *writer);
_Noreturn void browser_host_run(struct program *program, const struct scenario *scenario,
                                struct writer *writer);
