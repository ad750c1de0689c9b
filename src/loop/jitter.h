/* Makes timers and I/O late on purpose, and records a note for each. */
#pragma once

#include "loop/loop.h"

/*
 * How late a wait that usually takes `length` is to be. A timer is late by at least
 * `behind`, which keeps it after the last one of the same delay.
 */
nanos jitter_timer(struct loop *loop, const struct task *task, nanos length, nanos behind);
/* The task may be NULL, for I/O that the running line is about to start. */
nanos jitter_io(struct loop *loop, const struct task *task, nanos length);
