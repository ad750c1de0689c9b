/* Node's processing model: libuv's six phases, with Node's timers, immediates and drains. */
#pragma once

#include "loop/loop.h"
#include "loop/node_stalls.h"

struct timer_list;

struct node_timer {
    struct task task;
    double delay_ms; /* set by the host, at least 1 */

    bool cleared;
    struct reading start;
    uint64_t callback_began; /* the loop's sequence, as the callback that set it began */
    uint64_t raced_in;       /* the last timers phase that asked whether it is due */
    struct timer_list *list;
};

/* One timers phase. */
struct timers_phase {
    uint64_t number;
    struct reading reading;            /* which decides what is due */
    struct reading ran;                /* the start of the last timer to run; zeroed before any */
    const struct timer_list *ran_from; /* until that list has had its turn */
    size_t immediates;                 /* that were queued before that timer ran */
    struct node_timer *picked;         /* runs next, even if a microtask restarts it meanwhile */
};

struct node_loop {
    struct loop loop;
    const struct traits *traits;

    struct heap timer_lists; /* by expiry */
    struct map list_numbers; /* from a delay to its place in `lists`, from 1 */
    VEC(struct timer_list *) lists;
    struct timers_phase timers_phase;
    struct stalls stalls;

    size_t refs; /* timers, immediates and handles that keep the loop alive */
    size_t ref_immediates;
    size_t ref_intervals;
    bool polling;         /* poll is gathering what is ready */
    uint64_t batch_end;   /* the order of the last request that this poll will run */
    uint32_t port_served; /* whose message this poll is running, or 0 */
    size_t port_messages; /* that it has run of that port's */
    struct queue resumed; /* I/O callbacks that go on once the drain is over */
    size_t workers;       /* of the thread pool */
    bool late_pending;    /* in the pending round that follows poll */
    nanos busy_until; /* when a server last had more to do than listen, or its last request comes */
    bool is_sent_requests;
    /* Ends the run, when only listening is left. */
    void (*await_requests)(struct node_loop *node);
};

void node_init(struct node_loop *node, const struct traits *traits, const struct loop *given);
/* As loop_free, for the loop of a node_loop. */
void node_free(struct loop *loop);

/* Runs the main script and the drain after it. A module's body counts as a microtask. */
void node_run_script(struct node_loop *node, struct task *script, bool is_module);
/* The same for a worker's, which runs as if poll had called it. */
void node_run_worker_script(struct node_loop *node, struct task *script, bool is_module);
/* Runs turns until nothing keeps the loop alive. */
void node_run(struct node_loop *node);
bool node_alive(const struct node_loop *node);
/* Runs ticks and microtasks until both queues are empty. */
void node_drain(struct node_loop *node);

void node_next_tick(struct node_loop *node, struct task *task);
void node_set_immediate(struct node_loop *node, struct task *task);
/* A host that has servers says how its run ends when they are all that is left. */
void node_on_only_listening(struct node_loop *node, void (*await_requests)(struct node_loop *node));
/* Shows an open handle, such as a server, which keeps the loop alive until it is cancelled. */
void node_open_handle(struct node_loop *node, struct task *handle);
/* Both are for an immediate or a handle. */
void node_set_ref(struct node_loop *node, struct task *task, bool ref);
void node_cancel(struct node_loop *node, struct task *task);
/* Queues work for the pending or the close phase. */
void node_defer(struct node_loop *node, struct task *task, enum lane lane);

/* Starts or restarts a timer. */
void node_timer_start(struct node_loop *node, struct node_timer *timer);
void node_timer_clear(struct node_loop *node, struct node_timer *timer);
void node_timer_set_ref(struct node_loop *node, struct node_timer *timer, bool ref);

void node_set_pool_size(struct node_loop *node, size_t workers);
/* The task runs in poll, once a worker of the thread pool has spent `cost` and its `work` on it. */
void node_pool_submit(struct node_loop *node, struct task *task, nanos cost);
/* I/O that the running poll phase takes too, unless other I/O is already waiting for the next. */
void node_join_poll(struct node_loop *node, struct task *task);
/* The rest of an I/O callback that has let ticks and microtasks run in its middle. */
void node_resume_after_drain(struct node_loop *node, struct task *task);
/* The task runs in poll, after `latency`. */
void node_expect_io(struct node_loop *node, struct task *task, nanos latency);

/* The same for a connection from outside. Until it comes, it is not shown, and holds nothing. */
void node_expect_connection(struct node_loop *node, struct task *task, nanos latency);
