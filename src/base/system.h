/* What Linux, with glibc or musl, and macOS do in different ways: processes, pipes and the like. */
#pragma once

#include "base/mem.h"

#include <sys/types.h>

struct stat;

/* How to start another program. Both lists end with NULL. */
struct launch {
    const char *const *arguments; /* the first is looked for on this process's PATH */
    const char *const *environment;
    const char *folder; /* or NULL for this one */
    int input;          /* a file to read, or 0 for nothing */
};

/* The real clock, for pacing and time-outs. No run ever depends on it. */
int64_t system_time_ms(void);

/* How many processors are on line. At least 1. */
size_t system_processors(void);

/* Makes a pipe that other programs do not inherit. False sets errno. */
bool system_pipe(int ends[2]);
/* Asks for room enough that the two ends seldom wait for each other. A refusal costs only speed. */
void system_widen_pipe(int end);
/*
 * Waits until one of two files can be read, or has hung up. Either may be -1, as may the time, for
 * no limit. Returns how many can; 0 when the time is up, and -1 after a signal.
 */
int system_wait(int first, int second, int timeout_ms);

/* Whether a file is a terminal, and this process is not in its background. */
bool system_owns_terminal(int file);
/* Takes what has been typed there, with or without Enter, and looks for a key in it. */
bool system_was_typed(int file, char key);
/* Whether the locale that the environment names is installed, and is UTF-8. Leaves "C" set. */
bool system_locale_is_utf8(void);

/*
 * Starts a copy of this process, with none of its signal handlers and with a deep stack. `work`
 * must end it. Returns its id, or -1.
 */
pid_t system_start_child(void (*work)(void *context), void *context);
/* In a child: how deep its stack is. */
size_t system_stack_bytes(void);
/* In a child: has a signal handler called so many times in each second of processor time. */
void system_start_ticks(void (*tick)(void), int per_second);
/* Starts a program that writes to `output`. Returns 0, or an errno. */
int system_spawn(pid_t *child, const struct launch *launch, int output);
/* Whether a child has ended. If so, `status` is as a shell would give it. */
bool system_has_ended(pid_t child, int *status);
/* Ends a child, if it has not ended, and returns that status. */
int system_end(pid_t child);

/* The size of a block from malloc. */
size_t system_block_bytes(const void *block);
int64_t system_modified_ns(const struct stat *status);
/* Such as "ENOENT". "EIO" stands for those that reading a file does not give. */
const char *system_error_name(int number);
