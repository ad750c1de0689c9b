#include "loop/cpu.h"

#include "loop/loop.h"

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

void cpu_note_timer_check(struct loop *loop)
{
    for (size_t other = 0; other < OTHER_CPUS; other++)
        loop->cpu.timers_checked_at[other] = loop->now + present_lag(&loop->cpu, other);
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

/* Two tasks, on one of the other machines. Here, `task` runs first. */
struct contest {
    const struct loop *loop;
    size_t other;
    const struct task *task;
    const struct task *rival;
};

/* Whether one lag is ahead of another by enough work to count. */
static bool is_well_ahead(const struct contest *contest, nanos lag, nanos other_lag)
{
    return lag - other_lag >=
           llabs(extra_time(&contest->loop->cpu, contest->other, LEAST_RACED_WORK));
}

/* A timer that goes before an immediate here, because work has let it fall due. */
static bool task_is_not_due_there(const struct contest *contest)
{
    const nanos lag = present_lag(&contest->loop->cpu, contest->other);
    const nanos due = ready_at(contest->task, contest->other);
    return due > contest->loop->now + lag && ready_at(contest->rival, contest->other) < due &&
           is_well_ahead(contest, contest->task->lag[contest->other], lag);
}

/* Two timers with work between setting them, as in cpu.h. */
static bool rival_is_due_first_there(const struct contest *contest)
{
    const size_t other = contest->other;
    return ready_at(contest->rival, other) < ready_at(contest->task, other) &&
           is_well_ahead(contest, contest->task->lag[other], contest->rival->lag[other]);
}

/* A timer or a click that would have come by now, and is of a kind that may go first. */
static bool rival_has_come_there(const struct contest *contest)
{
    const struct loop *loop = contest->loop;
    const struct task *rival = contest->rival;
    const nanos lag = present_lag(&loop->cpu, contest->other);
    const nanos seen_by = rival->lane == LANE_WAIT_TIMER
                              ? loop->cpu.timers_checked_at[contest->other]
                              : loop->now + lag;
    const bool age_decides =
        has_waited(contest->task) && contest->task->ready_lane == rival->ready_lane;
    return !age_decides && rival->arrival.key > loop->now &&
           ready_at(rival, contest->other) <= seen_by &&
           is_well_ahead(contest, lag, rival->lag[contest->other]);
}

static bool would_overtake(const struct loop *loop, size_t other, const struct task *rival,
                           const struct task *task)
{
    const struct contest contest = { loop, other, task, rival };
    if (rival == task || rival->quiet)
        return false;
    if (rival->arrival.key < task->arrival.key)
        return task_is_not_due_there(&contest);
    return rival_is_due_first_there(&contest) || rival_has_come_there(&contest);
}

static const struct task *find_overtaker(const struct loop *loop, size_t other,
                                         const struct task *task)
{
    for (size_t i = 0; i < MIN(loop->arrivals.count, RACED_TASKS); i++) {
        const struct task *rival = OWNER_OF(loop->arrivals.items[i].node, struct task, arrival);
        if (would_overtake(loop, other, rival, task))
            return rival;
    }
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        if (lane_groups[lane] != GROUP_MACROTASKS)
            continue;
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
    /* --cpu can go beyond the range, and then the machine at that end is not what its race says. */
    const bool is_beyond = (others[other].factor - cpu->factor) * (others[other].factor - 1) <= 0;
    if (is_beyond || cpu->has_raced[other] || task->quiet || cpu_all_work(cpu) < LEAST_RACED_WORK)
        return;
    const struct task *rival = find_overtaker(loop, other, task);
    if (rival) {
        cpu->has_raced[other] = true;
        loop_race(loop, others[other].race, rival->origin.line ? rival->origin : task->origin);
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
