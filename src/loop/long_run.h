/*
 * Stops a run that goes on and on, and finds what keeps it alive. This one is stopped once it has
 * had both 5,000 callbacks and ten virtual minutes, and the interval is named:
 *
 *     setInterval(() => console.log('tick'), 1000);
 *
 * These are limits, and no proof: the program might still end. So the user can lift them, by
 * wanting more steps. docs/using.md states the figures.
 */
#pragma once

#include "loop/task.h"

/* A task is about to run. Past a limit, this stops the run with RULE_REPEATS. */
void long_run_check_task(struct loop *loop, const struct task *next);
/* A callback has ended. Past a limit, and amid many ticks or jobs, it stops with RULE_STARVED. */
void long_run_check_jobs(struct loop *loop);
/* Whether so many ticks and jobs have run in a row that they are to blame for a stop. */
bool long_run_is_starved(const struct loop *loop);
