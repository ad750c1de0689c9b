/*
 * Messages between threads. A channel has two ports, and what is sent from one arrives at the
 * other. A port belongs to the thread that last listened on it, so it can itself be sent to
 * another.
 *
 * A message waits at its port until the owner listens. It then becomes a task of that loop, even
 * while a callback is running there. That is how messages are seen to pile up.
 */
#pragma once

#include "loop/browser.h"
#include "loop/threads.h"

/* The library has more kinds, each of which can be given a label of its own. */
enum {
    MESSAGE_DATA,
    MESSAGE_CLOSES,
    MESSAGE_KINDS = 8
};

struct message {
    union {
        struct task task;
        struct browser_task in_browser;
    };
    /* These are given by its sender. */
    uint32_t kind;
    struct buf bytes;   /* owned */
    struct buf shown;   /* owned: its value as text, in a run that has steps */
    VEC(void *) shared; /* the blocks of shared memory that its bytes point to */
    int status;         /* for one that closes: that of the thread, if it has ended */

    struct port *port;
    struct message *next;
    nanos due;
    nanos held;       /* from then until its port was listened on */
    bool has_arrived; /* once: it is then made late no more */
    struct {
        const struct thread *thread;
        uint64_t step;
        struct position position;
        nanos lag[OTHER_CPUS];
    } sent;
};

/* How a thread listens on a port. */
struct port_listener {
    const struct task_type *type; /* with ports_arrive and ports_release. `run` calls ports_take */
    unsigned kinds;               /* a bit for each. One of another kind holds up all behind it */
    uint32_t labels[MESSAGE_KINDS];
    uint32_t control; /* on both ports of a Worker in Node: the one that closes as it ends */
};

/* Gives the number of one port, which is even. The other has the next. */
uint32_t ports_new_channel(struct loop *loop);
/* Takes ownership of a message from mem_alloc. */
void ports_send(struct loop *loop, uint32_t from, struct message *message);
/* NULL gives the port up. */
void ports_listen(struct loop *loop, uint32_t port, const struct port_listener *listener);
/* The first message that has come, or NULL. It lasts until the caller calls ports_release. */
struct message *ports_take(struct loop *loop, uint32_t port);
/* Its first message, if that is in a queue; otherwise NULL. */
struct task *ports_first_ready(const struct loop *loop, uint32_t port);
/* Whether the message of a task that is running is still listened for. If not, it waits again. */
bool ports_is_heard(struct task *task);
/* The `control` of a message's port, if the news of that worker's end is queued by an order; or 0.
 */
uint32_t ports_ended_worker(const struct loop *loop, const struct task *message, uint64_t order);
/* What that worker has left, one by one: its messages, and then the rest. NULL after the last. */
struct task *ports_next_left(struct loop *loop, uint32_t control);

/* A worker's loop is over. After a delay, its ports close. */
void ports_close_all(struct loop *loop, int status, nanos delay);
void ports_free(struct threads *group);

void ports_arrive(struct loop *loop, struct task *task);
/* Frees a message that has been taken, unless it is still running. */
void ports_release(struct task *task);
