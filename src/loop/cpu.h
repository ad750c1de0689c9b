/*
 * The speed of the machine, and whether the order rests on it.
 *
 * Work is counted as it would last on the usual machine, and --cpu scales it on to the clock. The
 * run is also followed on the fastest and the slowest machine that `orders` tries, by keeping how
 * far the clock of each would be ahead of this one: its lag. A task is stamped with the lags as it
 * is scheduled, and the run is a race once another task would get ahead on either machine.
 *
 *     setTimeout(deadline, 100);    // lag 0: due at 100 ms on any machine
 *     sortRows();                   // 30 ms, so the slowest machine lags by 210
 *     setTimeout(report, 5);        // due at 35 ms here, and at 245 ms there
 */
#pragma once

#include "loop/task.h"

/* On the slowest machine that --cpu allows, this is still far from overflowing the clock. */
#define LONGEST_WORK (INT64_C(300) * 24 * 3600 * 1000 * MILLISECOND)

struct cpu {
    double factor;
    nanos work;                          /* of this thread so far, before the factor */
    nanos time;                          /* the same, after it */
    nanos pool_work;                     /* of other threads */
    nanos idle_since;                    /* the end of the last callback */
    nanos lag[OTHER_CPUS];               /* what waiting has added to the lag that the work gives */
    nanos timers_checked_at[OTHER_CPUS]; /* by each machine's clock */
    bool has_raced[OTHER_CPUS];
};

static inline nanos cpu_all_work(const struct cpu *cpu)
{
    return cpu->work + cpu->pool_work;
}

/* What this thread does next may rest on the work that another has done. */
static inline void cpu_depend_on(struct cpu *cpu, const struct cpu *other)
{
    cpu->pool_work = MAX(cpu->pool_work, other->work);
}

/* The task's wait begins now. */
void cpu_stamp(const struct loop *loop, struct task *task);
/* A worker begins the task's `work`, having finished `previous`, which may be NULL. */
void cpu_stamp_worker(struct loop *loop, struct task *task, const struct task *previous);
/* The loop takes in the timers that are due. One that falls due later waits for the next turn. */
void cpu_note_timer_check(struct loop *loop);
/* The task is about to run. Records a race if, on another machine, a rival would run first. */
void cpu_before_task(struct loop *loop, const struct task *task);
