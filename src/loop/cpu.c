#include "loop/loop.h"

#include <stdlib.h>

/* Rivals are looked for near the top of the heap, so that a crowd of timers stays cheap. */
enum {
    RACED_TASKS = 31
};

static const struct {
    double factor;
    enum rule race;
} others[OTHER_CPUS] = {
    { 1.0 / CPU_RANGE, RULE_FAST_CPU },
    { CPU_RANGE, RULE_SLOW_CPU },
};

/* How much longer some work takes on another machine. It is negative on a faster one. */
static nanos extra_time(const struct cpu *cpu, size_t other, nanos work)
{
    return (nanos)((double)work * (others[other].factor - cpu->factor));
}

static nanos present_lag(const struct cpu *cpu, size_t other)
{
    return cpu->lag[other] + extra_time(cpu, other, cpu->work);
}

void cpu_stamp(const struct loop *loop, struct task *task)
{
    for (size_t other = 0; other < OTHER_CPUS; other++)
        task->lag[other] = present_lag(&loop->cpu, other);
}

void cpu_stamp_worker(struct loop *loop, struct task *task, const struct task *previous)
{
    for (size_t other = 0; other < OTHER_CPUS; other++)
        task->lag[other] =
            (previous ? previous : task)->lag[other] + extra_time(&loop->cpu, other, task->work);
    loop->cpu.pool_work += task->work;
}

void cpu_note_look(struct loop *loop)
{
    for (size_t other = 0; other < OTHER_CPUS; other++)
        loop->cpu.looked_at[other] = loop->now + present_lag(&loop->cpu, other);
}

/* One that was queued at once is ready on any machine. */
static bool has_waited(const struct task *task)
{
    return task->arrival.key > 0;
}

static nanos ready_at(const struct task *task, size_t other)
{
    return has_waited(task) ? task->arrival.key + task->lag[other] : 0;
}

static bool would_overtake(const struct loop *loop, size_t other, const struct task *rival,
                           const struct task *task)
{
    if (rival == task || rival->quiet)
        return false;
    const nanos least = llabs(extra_time(&loop->cpu, other, LEAST_RACED_WORK));
    const nanos lag = present_lag(&loop->cpu, other);
    const bool is_ready_sooner = ready_at(rival, other) < ready_at(task, other);
    /* The rival has waited longer, but the task would not be due yet. */
    if (rival->arrival.key < task->arrival.key)
        return is_ready_sooner && ready_at(task, other) > loop->now + lag &&
               task->lag[other] - lag >= least;
    if (is_ready_sooner)
        return task->lag[other] - rival->lag[other] >= least;
    /* Both would be ready, and they are of different kinds, so it is not their age that decides. */
    const nanos seen_by =
        rival->lane == LANE_WAIT_TIMER ? loop->cpu.looked_at[other] : loop->now + lag;
    return (!has_waited(task) || task->ready_lane != rival->ready_lane) &&
           rival->arrival.key > loop->now && ready_at(rival, other) <= seen_by &&
           lag - rival->lag[other] >= least;
}

static const struct task *find_overtaker(const struct loop *loop, size_t other,
                                         const struct task *task)
{
    for (size_t i = 0; i < MIN(loop->arrivals.count, RACED_TASKS); i++) {
        const struct task *rival = OWNER_OF(loop->arrivals.items[i].node, struct task, arrival);
        if (would_overtake(loop, other, rival, task))
            return rival;
    }
    for (enum lane lane = LANE_TIMERS; lane_is_queue(lane); lane++) {
        const struct task *rival = loop->lanes[lane].first;
        rival = rival == task ? task->next : rival;
        if (rival && would_overtake(loop, other, rival, task))
            return rival;
    }
    return NULL;
}

static void race(struct loop *loop, size_t other, const struct task *task)
{
    struct cpu *cpu = &loop->cpu;
    if (cpu->has_raced[other] || task->quiet || cpu->work + cpu->pool_work < LEAST_RACED_WORK ||
        others[other].factor == cpu->factor)
        return;
    const struct task *rival = find_overtaker(loop, other, task);
    if (rival) {
        cpu->has_raced[other] = true;
        loop_race(loop, others[other].race, rival->site.position.line ? rival->site : task->site);
    }
}

void cpu_before_task(struct loop *loop, const struct task *task)
{
    struct cpu *cpu = &loop->cpu;
    for (size_t other = 0; other < OTHER_CPUS; other++) {
        /* Each machine sleeps for as long as its own clock needs, so this one's sleep is undone. */
        if (has_waited(task))
            cpu->lag[other] -= loop->now - cpu->idle_since;
        race(loop, other, task);
        cpu->lag[other] += MAX(ready_at(task, other) - (loop->now + present_lag(cpu, other)), 0);
    }
    cpu->idle_since = loop->now;
}
