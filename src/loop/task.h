/* A piece of work for the loop, and the first-in first-out queues that hold it. */
#pragma once

#include "base/heap.h"
#include "trace/event.h"

struct loop;
struct task;

struct task_type {
    /* Returns false when the callback threw, and the program lives on. */
    bool (*run)(struct task *task);
    /* Optional: the loop has no more use for the task. It may be scheduled again later. */
    void (*release)(struct task *task);
    /* Optional: its wait is over. This is called in place of the model's `arrive`. */
    void (*arrive)(struct loop *loop, struct task *task);
};

/* The fastest machine and the slowest; see cpu.h. */
enum {
    OTHER_CPUS = 2
};

struct queue {
    struct task *first;
    struct task *last;
    size_t count;
};

/* The host allocates a task, zeroed but for its type, label and options, inside its own struct. */
struct task {
    const struct task_type *type;
    uint32_t label;    /* 0 keeps the task out of the trace */
    const char *api;   /* static, such as "setTimeout"; NULL for the library's own work */
    bool repeats;      /* an interval */
    bool unref;        /* does not keep the loop alive */
    bool carrier;      /* is no callback itself, but calls some: an event with its listeners */
    bool quiet;        /* runs none of the program's code, so its order is no race */
    bool racy;         /* I/O whose end the program sees, so that its timing can change the order */
    bool changes_file; /* so the program can see that it has ended, even before it is told */
    bool listens;      /* the handle of a server */
    bool crosses;      /* a message that has come from another thread */
    bool is_worker;    /* the handle of a Worker */
    bool connects;     /* a connection from outside, of which one poll accepts only one */
    uint32_t file;     /* a number for the one that it works on, or 0 */
    uint32_t port;     /* for a message from another thread: where it arrives; otherwise 0 */
    nanos work;        /* that a worker computes for it on the usual machine, besides its `cost` */

    /* The rest belongs to the loop. */
    bool running;
    enum lane lane;
    enum lane ready_lane; /* where it goes when its wait ends */
    uint32_t entry;
    struct position origin; /* where it was scheduled */
    uint32_t serial;        /* among all tasks, by when each was first scheduled */
    struct loop *loop;      /* that has scheduled it, until it is released */
    uint64_t order;         /* when it was last queued */
    nanos since;            /* when its wait began */
    nanos cost;             /* how long it occupies a worker */
    nanos late;             /* by which a timer is made late; see jitter.h */
    nanos lag[OTHER_CPUS];  /* as its wait began */
    struct heap_node arrival;
    struct queue *queue;
    struct task *previous;
    struct task *next;
};

void queue_push(struct queue *queue, struct task *task);
/* Takes a task out of whichever queue it is in, if any. */
void queue_unlink(struct task *task);
