/*
 * One run of a program, on the host that its scenario names. All of its state is reached from the
 * call below, so several can be under way in one process.
 */
#pragma once

#include "host/common/run_setup.h"

/* Runs the program to its end, and hands the whole trace to the writer's sink. */
enum run_ending run_program(const struct run_setup *setup);
