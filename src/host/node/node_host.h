/* What the files of the Node host share. */
#pragma once

#include "host/common/host.h"
#include "loop/node.h"

/* The library's module for the inside of a worker. */
#define WORKER_SCOPE "node/workers/scope"

/* See atomics.c. */
struct atomics {
    struct waiter *waiter; /* NULL unless the thread is in Atomics.wait */
    nanos waits_since;
    double last_result;
    nanos last_work;
    int64_t spins;
};

struct node_host {
    struct host host;
    struct node_loop node;
    struct task main_task;
    struct script *main_script;
    JSValue main_evaluation; /* the promise of a main module */
    const struct node_timer *running_timer;
    bool pool_started;
    bool exiting;
    struct atomics atomics;

    JSClassID task_class;
    JSClassID codec_class;
    JSValue timeout_prototype;
    JSValue immediate_prototype;
    JSValue timers_by_id;
    uint32_t timer_ids;
};

extern const struct host_type node_host_type;

static inline struct node_host *node_host_of(JSContext *js)
{
    return OWNER_OF(host_of(js), struct node_host, host);
}

void node_scheduling_install(struct node_host *host);
/* Queues an immediate that does nothing, as Node does to make its loop turn once more. */
void node_queue_own_immediate(struct node_host *host, const char *name);

void node_requests_install(struct node_host *host);
/* Tells what has become of the requests that have had no reply, as the run ends. */
void node_requests_finish(struct node_host *host, bool still_listens);

void node_invocation_install(struct node_host *host);
void node_atomics_install(struct node_host *host);
void node_disk_install(struct node_host *host);
void node_zlib_install(struct node_host *host);
void node_digests_install(struct node_host *host);

extern const struct host_hooks node_hooks;
void node_lifecycle_install(struct node_host *host);
/* Runs the loop, with beforeExit each time that it empties, then exits. */
_Noreturn void node_live_and_exit(struct node_host *host);
