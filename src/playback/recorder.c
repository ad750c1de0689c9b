/*
 * The child process that runs a program and writes its trace to a pipe. The process is what lets a
 * run wait for its reader, and be ended when one built-in function never returns.
 * If it has to end at a limit without writing its last event, its exit status is that limit's rule.
 */
#include "base/system.h"
#include "host/run.h"
#include "playback/playback.h"

#include <errno.h>
#include <unistd.h>

_Static_assert(RULE_TIME_LIMIT < 128 && RULE_MEMORY_LIMIT < 128, "a higher status is a signal's");

struct recorder {
    struct run_setup run;
    struct writer writer;
    atomic_int ticks;
    int ends[2]; /* of the pipe */
};

/* Set only in the child, for its signal handler. */
static struct recorder *running;

static void write_all(void *context, const char *bytes, size_t count)
{
    const int *pipe = context;
    while (count > 0) {
        const ssize_t written = write(*pipe, bytes, count);
        if (written < 0 && errno != EINTR)
            _exit(STATUS_FAILED);
        bytes += MAX(written, 0);
        count -= (size_t)MAX(written, 0);
    }
}

/* For when the run cannot be told to end: send what there is, and go. */
static _Noreturn void abandon(enum rule why)
{
    writer_salvage(&running->writer);
    _exit((int)why);
}

static void on_memory_exhausted(void)
{
    abandon(RULE_MEMORY_LIMIT);
}

/* Some built-in functions loop without ever asking whether to go on. Only this can end them. */
static void on_tick(void)
{
    if ((uint64_t)++running->ticks > running->run.scenario->limits.seconds * TICKS_PER_SECOND)
        abandon(RULE_TIME_LIMIT);
}

static _Noreturn void record(void *context)
{
    running = context;
    close(running->ends[0]);
    running->run.stack_bytes = system_stack_bytes();
    mem_on_exhausted(on_memory_exhausted);
    /* Ticks count processor time, so a recorder that waits for its reader is not charged. */
    system_start_ticks(on_tick, TICKS_PER_SECOND);
    _exit(run_program(&running->run) == RUN_FINISHED ? STATUS_OK : RULE_MEMORY_LIMIT);
}

void recorder_start(struct playback *playback, enum detail detail)
{
    struct recorder recorder = {
        .run = { playback->program, &playback->scenario, &recorder.writer,
                 .ticks = &recorder.ticks },
        .writer = { .detailed = detail == DETAIL_STEPS,
                    .sink = write_all,
                    .sink_context = &recorder.ends[1] },
    };
    if (!system_pipe(recorder.ends))
        return;
    system_widen_pipe(recorder.ends[0]);
    playback->recorder = system_start_child(record, &recorder);
    close(recorder.ends[1]);
    playback->pipe = recorder.ends[0];
}
