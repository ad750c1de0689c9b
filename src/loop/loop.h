/*
 * What both processing models share: the virtual clock, the lanes, and the one way into a
 * callback. The core runs plain C functions, and knows the engine only through `loop_hooks`.
 */
#pragma once

#include "loop/cpu.h"
#include "trace/bounds.h"
#include "trace/lateness.h"
#include "trace/writer.h"

struct engine;
struct thread;

/* What the core needs of an engine. */
struct loop_hooks {
    /* Runs the oldest promise job between loop_enter and loop_leave. False when there is none. */
    bool (*run_job)(struct engine *engine, enum rule why, int64_t jobs_so_far);
    bool (*has_jobs)(struct engine *engine);
    /* Reports promises that nobody handles. True when that ran the program's code. */
    bool (*report_rejections)(struct engine *engine);
    /* Called before each event, so that jobs queued since the last can be placed before it. */
    void (*before_event)(struct engine *engine);
    /* Optional: called before each step, so that it can show the values as they then are. */
    void (*before_step)(struct engine *engine, const struct event *step);
    /* Optional: the stack has just become empty. */
    void (*after_callback)(struct engine *engine);
    /* Optional: the call stack at this point, which a call may have left since the last step. */
    uint32_t (*stack)(struct engine *engine);
    /* Other threads are about to run, while this one is busy or asleep until a time. */
    void (*before_switch)(struct engine *engine, nanos until);
    /* Ends the run, and does not return. `cause` is the task to blame, or NULL. */
    void (*stop)(struct engine *engine, enum rule why, const struct task *cause);
};

/* What differs between Node and the browser. */
struct loop_model {
    /* The task's wait is over, and it has left the arrivals. */
    void (*arrive)(struct loop *loop, struct task *task);
    /* Queues a message from another thread. */
    void (*receive)(struct loop *loop, struct task *task);
    /* Sorts the ready tasks of all lanes, lowest first. */
    uint32_t (*rank)(const struct loop *loop, const struct task *task);
    /* Optional: the stack has just become empty. */
    void (*stack_empty)(struct loop *loop);
    /* Optional: a step has just been recorded. */
    void (*stepped)(struct loop *loop);
    /* Optional: the program has just printed. */
    void (*printed)(struct loop *loop);
};

/* The races that take their unusual branch. They are borrowed. */
struct race_keys {
    const struct race_key *items;
    size_t count;
};

struct loop {
    /* These, and the factor of `cpu`, are given by whoever makes it. */
    const struct loop_hooks *hooks;
    struct engine *engine;
    struct writer *writer; /* borrowed */
    struct race_keys unusual;
    struct lateness lateness;
    bool is_searched; /* as in host/scenario.h */
    uint64_t step_limit;
    uint64_t steps_wanted; /* before the run may be stopped as too long; see long_run.h */

    const struct loop_model *model;
    struct thread *thread;  /* NULL until the run has a worker or a port; see threads.h */
    struct loop *main;      /* the main thread's, whose `occurrences` and `lateness` are for all */
    uint64_t other_steps;   /* that the other threads have taken */
    struct map occurrences; /* of each race at each line, and of waits at each line */
    struct cpu cpu;
    unsigned bounds; /* enum bound: those that the run has relied on */

    nanos now;
    nanos next_arrival; /* never later than the first of `arrivals`, or the thread's horizon */
    struct heap arrivals;
    struct queue lanes[LANE_COUNT];
    uint64_t sequence;
    uint64_t callback_began; /* the sequence, as the last callback began */

    enum phase phase;
    uint32_t turn;
    int depth;          /* of calls into the program */
    bool in_jobs;       /* promise jobs are being run */
    uint64_t callbacks; /* begun so far */
    int64_t drained;    /* ticks and jobs since the last other callback */
    uint64_t steps;
    uint64_t effort;           /* other work, in steps */
    uint64_t tasks_run;        /* ticks apart */
    uint64_t position_at_step; /* writer_own_events, after the last step and its notes */
    int64_t folded;            /* statements that have run since the last step */
    struct position position;  /* of the code that is running, for the work that it schedules */
    uint32_t tasks;            /* scheduled so far */
    uint32_t schedule; /* a hash of which tasks have run and which lines have printed, in order */
    uint32_t frame;    /* the stack that new events are stamped with */
};

/* A call into the program. */
struct call {
    uint32_t entry;
    uint32_t label;
    enum rule why;
    int64_t jobs_so_far;
};

/* `given` has only the given fields set. */
void loop_init(struct loop *loop, const struct loop_model *model, const struct loop *given);
/* Tasks that it still holds are left to the host, whose engine may no longer be able to run. */
void loop_free(struct loop *loop);

/* Records an event, stamped with the time, phase, turn and stack. */
void loop_emit(struct loop *loop, struct event event);
/* Records what has no bearing on the order, nor on which statements are steps. It keeps its frame.
 */
void loop_emit_aside(struct loop *loop, struct event event);
/* Notes what runs or prints, so that two runs can be told to have gone in the same order. */
void loop_hash_order(struct loop *loop, uint32_t number);
/* Counts work against the step limit. loop_emit does so for the steps that it records. */
void loop_count_step(struct loop *loop);
/* Counts work that is no step towards the limit of long_run.h, as so many steps. */
void loop_count_effort(struct loop *loop, uint64_t steps);
/* Records a step of the loop's own. `subject` is the task that it concerns, or NULL. */
void loop_explain(struct loop *loop, enum rule rule, const struct task *subject, nanos wait);
/* Whether a race takes its unusual branch. */
bool loop_race(struct loop *loop, enum rule race, struct position where);
/* Records which bounds the run has relied on. It is only for the search for orders. */
void loop_report_bounds(struct loop *loop);
/* For a worker that ends, in whatever phase. */
void loop_finish(struct loop *loop);
/* Whether the run is young enough for phases with nothing to do to be steps. */
bool loop_shows_empty_phases(const struct loop *loop);

/* Notes that the run has relied on a bound. */
void loop_rely_on(struct loop *loop, enum bound bound);

static inline uint64_t loop_all_steps(const struct loop *loop)
{
    return loop->steps + loop->other_steps;
}

/* Tells the loop which line is running. */
static inline void loop_set_position(struct loop *loop, struct position position)
{
    loop->position = position;
}

/* Counts statements that have run without being steps. */
static inline void loop_fold_statements(struct loop *loop, int64_t count)
{
    loop->folded += count;
}

/* Sets the call stack that new events are stamped with. */
void loop_set_frame(struct loop *loop, uint32_t frame);
/* Records a STATEMENT, with the count of those folded before it. */
void loop_emit_statement(struct loop *loop, struct event statement);

/* Moves the clock on to `time`, if that is ahead. */
void loop_advance(struct loop *loop, nanos time);

/* The same, but no further than the next arrival. False if that is never, nor is the time. */
bool loop_advance_to_arrival(struct loop *loop, nanos time);
/*
 * The loop is about to sleep until `due`, for `subject`, which may be NULL. If another thread might
 * wake it sooner, this says so and gives true. The caller then calls threads_wait.
 */
bool loop_expects_messages(struct loop *loop, const struct task *subject, nanos due);

/* Lets a time pass that is the same on any machine. */
static inline void loop_spend(struct loop *loop, nanos cost)
{
    if (loop->now + cost >= loop->next_arrival)
        loop_advance(loop, loop->now + cost);
    else
        loop->now += cost;
}

/* Lets the time pass that some work takes. The total is scaled, so that no rounding adds up. */
static inline void loop_compute(struct loop *loop, nanos work)
{
    struct cpu *cpu = &loop->cpu;
    const nanos before = cpu->time;
    if (cpu->work + work > LONGEST_WORK)
        loop->hooks->stop(loop->engine, RULE_WORK_LIMIT, NULL);
    cpu->work += work;
    cpu->time = (nanos)((double)cpu->work * cpu->factor);
    loop_spend(loop, cpu->time - before);
}

/* Takes charge of a task, and shows it in a lane. `order` sorts it there. */
void loop_show(struct loop *loop, struct task *task, enum lane lane, int64_t order);
/* That order, for a task that loop_queue has put in a queue. */
int64_t loop_place_in_queue(const struct task *task);
/* Puts a task at the back of a lane, and ends any wait for a time. */
void loop_queue(struct loop *loop, struct task *task, enum lane lane);
/* Hands a task to the model's `arrive` at a time. It is not moved or shown. */
void loop_expect(struct loop *loop, struct task *task, nanos due);
/* Has a task wait in `lane` until `due`, then join its ready_lane. */
void loop_delay(struct loop *loop, struct task *task, enum lane lane, nanos due);
/* The task whose wait ends first, or NULL. */
struct task *loop_first_arrival(const struct loop *loop);
/* Takes a task out of its queue and the arrivals. It stays held, and on screen. */
void loop_detach(struct loop *loop, struct task *task);
/* Takes a task back and releases it; one that is running is released when it returns. */
void loop_cancel(struct loop *loop, struct task *task);
/* Releases a task, unless it has been scheduled again. */
void loop_retire(struct task *task);

/* Takes a task out of its lane, and marks it as running. */
void loop_take_up(struct loop *loop, struct task *task);
/* Every call into the program stands between these two. The outermost is a callback. */
void loop_enter(struct loop *loop, struct call call);
void loop_leave(struct loop *loop);
/* Detaches a task and runs it as a callback. The caller retires it. False when it threw. */
bool loop_call(struct loop *loop, struct task *task, enum rule why);
/* What goes round the task's `run` in that, for a caller that renews an interval in between. */
void loop_begin_call(struct loop *loop, struct task *task, enum rule why);
void loop_end_call(struct loop *loop, struct task *task);
/* Runs one promise job. False when there is none. */
bool loop_run_job(struct loop *loop, enum rule why);
