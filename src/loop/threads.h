/*
 * Runs several loops side by side in virtual time. Each has a thread of the system's, since it must
 * be able to pause in the middle of a callback. But only one runs at any moment: the one whose
 * clock is behind. So a run is still a pure function, and the threads need no other locks.
 *
 *     main    0 ms: waits for a timer ..... 20 ms: tick ..... 40 ms: tick
 *     worker      5 ms: computes, pausing at 20 ms and at 40 ms .............. 55 ms: posts
 *
 * A thread may get ahead of the others by MESSAGE_TIME. Whatever they do takes that long to reach
 * it, so nothing arrives in its past.
 */
#pragma once

#include "loop/loop.h"

#include <pthread.h>

struct thread {
    struct threads *group;
    struct thread *parent; /* NULL for the main thread */
    struct loop *loop;     /* NULL before it has begun, and once it has ended */
    uint32_t id;           /* 0 for the main thread */
    bool has_ended;
    bool uses_control_port; /* it has printed, or is about to report an error */

    nanos wakes_at; /* while it is paused: it has nothing to do until then */
    nanos horizon;  /* while it runs: it may go on until then */
    nanos ends_at;  /* when it is to be stopped, or NEVER */
    enum rule ends_by;
    bool parent_waits; /* for its end, and so runs next */

    void (*run)(struct thread *thread);
    void *context; /* for `run` */
    pthread_t handle;
    pthread_cond_t resumed;
};

struct threads {
    VEC(struct thread *) all;  /* owned; by id */
    VEC(struct thread *) live; /* those that have not ended, oldest first */
    struct thread *running;
    struct thread *unjoined;    /* the last to have ended */
    pthread_mutex_t lock;       /* held by the one that runs */
    uint64_t steps;             /* of all threads, as of the last switch */
    VEC(struct port *) ports;   /* see ports.h */
    VEC(struct port *) leaving; /* given up, and to go with the next message */
    size_t message_bytes;       /* that have yet to be received */
};

/* The thread of a loop. The first call for the main loop makes it. */
struct thread *threads_own(struct loop *loop);
/* For the main loop, once all the others have ended. */
void threads_free(struct loop *loop);

/* Starts a thread, whose `run` calls the next two. NULL if the system has none to give. */
struct thread *threads_start(struct loop *parent, void (*run)(struct thread *thread), void *context,
                             size_t stack_bytes);
void threads_begin(struct thread *thread, struct loop *loop);
void threads_finish(struct loop *loop);
/* Has a thread's `stop` hook called at a time. */
void threads_stop(struct thread *thread, enum rule why, nanos time);
/* Stops all that a thread has started, with RULE_NONE, and waits until they have ended. */
void threads_end_children(struct thread *thread);

/*
 * Lets the others run until they can send nothing that would arrive before a time, or until they
 * have sent something. It leaves the clock alone.
 */
void threads_wait(struct thread *thread, nanos until);
/* Whether a thread that sleeps until a time may be woken before it. */
bool threads_may_wake(const struct thread *thread, nanos until);
/* No thread will run again. If a worker is in a callback, its wait fails, and it stops the run. */
void threads_fail_blocked(struct thread *thread);
/* As loop_expect, for the loop of any thread. */
void threads_deliver(struct thread *to, struct task *task, nanos due);
