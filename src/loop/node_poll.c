/* The poll phase, and the I/O that it waits for: the thread pool and simulated sockets. */
#include "loop/jitter.h"
#include "loop/node_phases.h"
#include "loop/ports.h"

/* Among more ready requests than this, only the first few are raced. */
enum {
    RACED_REQUESTS = 4,
    MESSAGES_IN_ONE_POLL = 1000, /* past these, what a port receives meanwhile waits for the next */
};

/*
 * An interval would run for as long as a server listens, so it is followed only this far. While a
 * connection is open, an unref'd timer may be its timeout, and so is followed further.
 */
#define IDLE_HORIZON (10000 * MILLISECOND)
#define OPEN_HORIZON (300000 * MILLISECOND)

bool node_has_requests(const struct node_loop *node)
{
    const struct queue *lanes = node->loop.lanes;
    const struct task *ready = lanes[LANE_POLL].first;
    while (ready && ready->unref)
        ready = ready->next;
    return lanes[LANE_WAIT_POOL].first || lanes[LANE_WAIT_IO].first || ready;
}

/* `finished` is the task that has freed a worker, or NULL. */
static void start_workers(struct node_loop *node, const struct task *finished)
{
    struct loop *loop = &node->loop;
    struct task *task;
    while (loop->lanes[LANE_WAIT_POOL].count < node->workers &&
           (task = loop->lanes[LANE_WAIT_WORKER].first)) {
        task->since = loop->now;
        task->cost += (nanos)((double)task->work * loop->cpu.factor);
        loop_delay(loop, task, LANE_WAIT_POOL, loop->now + task->cost);
        cpu_stamp_worker(loop, task, finished);
    }
}

void node_on_only_listening(struct node_loop *node, void (*await_requests)(struct node_loop *node))
{
    node->await_requests = await_requests;
}

void node_set_pool_size(struct node_loop *node, size_t workers)
{
    node->workers = workers;
}

void node_pool_submit(struct node_loop *node, struct task *task, nanos cost)
{
    struct loop *loop = &node->loop;
    loop->bounds |= BOUND_IO;
    task->cost = cost + jitter_io(loop, task, cost);
    task->ready_lane = LANE_POLL;
    if (loop->lanes[LANE_WAIT_POOL].count < node->workers)
        queue_push(&loop->lanes[LANE_WAIT_WORKER], task);
    else
        loop_queue(loop, task, LANE_WAIT_WORKER);
    start_workers(node, NULL);
}

void node_expect_io(struct node_loop *node, struct task *task, nanos latency)
{
    struct loop *loop = &node->loop;
    loop->bounds |= task->racy ? BOUND_IO : 0;
    latency += task->racy ? jitter_io(loop, task, latency) : 0;
    task->cost = latency;
    task->since = loop->now;
    task->ready_lane = LANE_POLL;
    if (latency > 0)
        loop_delay(loop, task, LANE_WAIT_IO, loop->now + latency);
    else
        loop_queue(loop, task, LANE_POLL);
}

void node_expect_connection(struct node_loop *node, struct task *task, nanos latency)
{
    struct loop *loop = &node->loop;
    loop->bounds |= BOUND_IO;
    node->is_sent_requests = true;
    node->busy_until = MAX(node->busy_until, loop->now + latency);
    task->racy = true;
    task->cost = latency;
    task->since = loop->now;
    task->ready_lane = LANE_POLL;
    loop_expect(loop, task, loop->now + latency);
}

static void put_last_in_batch(struct node_loop *node, struct task *task)
{
    node->polling = true;
    loop_queue(&node->loop, task, LANE_POLL);
    node->polling = false;
    node->batch_end = node->loop.sequence;
}

void node_join_poll(struct node_loop *node, struct task *task)
{
    const struct task *last = node->loop.lanes[LANE_POLL].last;
    if (node->loop.phase == PHASE_POLL && (!last || last->order <= node->batch_end))
        put_last_in_batch(node, task);
    else
        node_expect_io(node, task, 0);
}

/* A port is served until it is empty. Only its handle keeps the loop alive. */
void node_receive(struct loop *loop, struct task *message)
{
    struct node_loop *node = OWNER_OF(loop, struct node_loop, loop);
    const bool joins =
        message->port == node->port_served && node->port_messages < MESSAGES_IN_ONE_POLL;
    const bool was_polling = node->polling;
    message->unref = true;
    node->polling |= joins;
    loop_queue(loop, message, LANE_POLL);
    node->polling = was_polling;
    if (joins)
        message->order = node->batch_end;
}

void node_resume_after_drain(struct node_loop *node, struct task *task)
{
    queue_push(&node->resumed, task);
    node->polling = true;
    loop_show(&node->loop, task, LANE_POLL, 0);
    node->polling = false;
}

static bool is_being_read(const struct loop *loop, uint32_t file)
{
    const enum lane lanes[] = { LANE_WAIT_POOL, LANE_POLL };
    for (size_t i = 0; i < COUNT_OF(lanes); i++) {
        const struct task *other = loop->lanes[lanes[i]].first;
        for (size_t seen = 0; other && seen < RACED_REQUESTS; other = other->next, seen++) {
            if (other->file == file && !other->changes_file)
                return true;
        }
    }
    return false;
}

/* When a request would have to end to lose against other work, or NEVER when it has no rival. */
static nanos losing_time(const struct node_loop *node, const struct task *request)
{
    const struct loop *loop = &node->loop;
    if ((node->ref_immediates && loop->depth == 0) ||
        (request->changes_file && is_being_read(loop, request->file)))
        return loop->now + 2 * MILLISECOND;
    const nanos timer = node_next_timer(node, NULL);
    const bool close_behind =
        timer > loop->now && timer <= request->since + request->cost + SLOW_IO_MS * MILLISECOND;
    return close_behind ? timer + TURN_COST * 2 : NEVER;
}

static void complete(struct node_loop *node, struct task *task)
{
    loop_queue(&node->loop, task, LANE_POLL);
    start_workers(node, task);
}

/* False once a race has made the request late. */
static bool is_on_time(const struct task *request)
{
    return request->arrival.key == request->since + request->cost;
}

static bool is_noticed(const struct task *request)
{
    return request->racy || request->changes_file;
}

void node_io_arrived(struct node_loop *node, struct task *task)
{
    const nanos late = is_noticed(task) && is_on_time(task) ? losing_time(node, task) : NEVER;
    if (late != NEVER && loop_race(&node->loop, RULE_LATE_IO, task->origin))
        loop_delay(&node->loop, task, task->lane, late);
    else
        complete(node, task);
}

/* Poll will not wait for immediates, but a quick request may have ended already. */
static void race_early_io(struct node_loop *node)
{
    struct loop *loop = &node->loop;
    struct task *task = loop->lanes[LANE_WAIT_POOL].first;
    const bool quick = task && task->cost < MILLISECOND && is_on_time(task);
    if (quick && is_noticed(task) && loop_race(loop, RULE_EARLY_IO, task->origin)) {
        complete(node, task);
        loop_explain(loop, RULE_ARRIVAL, task, 0);
    }
}

static bool order_matters(const struct task *a, const struct task *b)
{
    return (a->racy && b->racy) || (a->file == b->file && (a->changes_file || b->changes_file));
}

/* Requests that ran side by side end in any order. */
static void race_io_order(struct node_loop *node)
{
    struct loop *loop = &node->loop;
    const struct queue *ready = &loop->lanes[LANE_POLL];
    for (size_t rivals = MIN(ready->count, RACED_REQUESTS); rivals > 1; rivals--) {
        struct task *first = ready->first;
        assert(first);
        const struct task *second = first->next;
        const bool side_by_side = order_matters(first, second) &&
                                  ready->last->order <= node->batch_end &&
                                  llabs(first->arrival.key - second->arrival.key) < MILLISECOND;
        if (!side_by_side || !loop_race(loop, RULE_IO_ORDER, first->origin))
            return;
        put_last_in_batch(node, first);
    }
}

/* Why poll goes on at once, or RULE_NONE when it waits. */
static enum rule reason_not_to_wait(const struct node_loop *node)
{
    const struct queue *lanes = node->loop.lanes;
    if (lanes[LANE_POLL].first)
        return RULE_POLL_HAS_IO;
    if (node->ref_immediates)
        return RULE_POLL_IMMEDIATES;
    if (lanes[LANE_PENDING].first || lanes[LANE_CLOSE].first)
        return RULE_POLL_CLOSING;
    if (!node_alive(node))
        return RULE_POLL_NOTHING_LEFT;
    if (node_next_timer(node, NULL) > node->loop.now)
        return RULE_NONE;
    return node_next_timer_is_stale(node) ? RULE_POLL_STALE : RULE_POLL_TIMER_DUE;
}

static const struct task *next_request(const struct node_loop *node)
{
    const struct task *task = loop_first_arrival(&node->loop);
    return task && (task->ready_lane == LANE_POLL || task->port) ? task : NULL;
}

/*
 * How long timers are still followed, if a server listens and only open handles keep the loop
 * alive. Intervals may do so too, if it is sent requests. Otherwise it is NEVER.
 */
static nanos listening_horizon(const struct node_loop *node)
{
    const struct queue *handles = &node->loop.lanes[LANE_WAIT_EVENT];
    const size_t refs = node->refs - (node->is_sent_requests ? node->ref_intervals : 0);
    size_t open = 0;
    size_t servers = 0;
    if (refs > handles->count || node_has_requests(node))
        return NEVER;
    for (const struct task *handle = handles->first; handle; handle = handle->next) {
        open += !handle->unref;
        servers += handle->listens && !handle->unref;
    }
    if (!servers || open != refs)
        return NEVER;
    return open > servers ? OPEN_HORIZON : IDLE_HORIZON;
}

/* Afterwards, any message that comes first is among the arrivals. True if that was a step. */
static bool wait_for_threads(struct node_loop *node, const struct task *timer, nanos timer_due)
{
    const struct task *request = next_request(node);
    const bool is_for_io = request && request->arrival.key <= timer_due;
    const nanos due = is_for_io ? request->arrival.key : timer_due;
    const bool has_said_so = loop_expects_messages(&node->loop, is_for_io ? request : timer, due);
    if (has_said_so)
        threads_wait(node->loop.thread, due);
    return has_said_so;
}

static void stop_as_kept_alive(struct loop *loop)
{
    const struct task *worker = loop->lanes[LANE_WAIT_EVENT].first;
    while (worker && (!worker->is_worker || worker->unref))
        worker = worker->next;
    if (worker)
        threads_fail_blocked(loop->thread);
    loop->hooks->stop(loop->engine, worker ? RULE_WORKER_STAYS : RULE_KEPT_ALIVE, worker);
}

static void wait_for_work(struct node_loop *node)
{
    struct loop *loop = &node->loop;
    const struct task *timer;
    const nanos timer_due = node_next_timer(node, &timer);
    const bool has_said_so = wait_for_threads(node, timer, timer_due);
    const struct task *request = next_request(node);
    const int64_t began_ms = node_now_ms(node);
    const nanos horizon = listening_horizon(node);
    if (request && request->arrival.key <= timer_due) {
        /* Requests started in one burst end within a few statements of each other. */
        const nanos until = request->arrival.key + MICROSECOND;
        if (!has_said_so && !request->port)
            loop_explain(loop, RULE_POLL_WAITS_IO, request, request->arrival.key - loop->now);
        loop_advance(loop, until);
        stalls_sleep(&node->stalls, node_now_ms(node) - began_ms, NULL);
    } else if (timer_due - node->busy_until > horizon) {
        node->await_requests(node);
    } else if (timer_due != NEVER) {
        if (!has_said_so)
            loop_explain(loop,
                         node_next_timer_is_stale(node) ? RULE_POLL_WAITS_STALE
                                                        : RULE_POLL_WAITS_TIMER,
                         timer, timer_due - loop->now);
        loop_advance(loop, timer_due);
        stalls_sleep(&node->stalls, node_now_ms(node) - began_ms,
                     &OWNER_OF(timer, const struct node_timer, task)->start);
    } else {
        stop_as_kept_alive(loop);
    }
    if (horizon == NEVER)
        node->busy_until = MAX(node->busy_until, loop->now);
}

/* The other connections go to the next poll, ahead of the data that this one will bring. */
static void put_off_other_connections(struct node_loop *node, const struct task *accepted)
{
    struct task *next;
    for (struct task *task = accepted->next; task && task->order <= node->batch_end; task = next) {
        next = task->next;
        if (task->connects)
            loop_queue(&node->loop, task, LANE_POLL);
    }
}

/* Other I/O goes first, and then each port, in the order of their making. */
static struct task *next_in_batch(const struct node_loop *node)
{
    struct task *next =
        node->port_served ? ports_first_ready(&node->loop, node->port_served) : NULL;
    if (next && next->order <= node->batch_end)
        return next;
    next = NULL;
    for (struct task *task = node->loop.lanes[LANE_POLL].first; task && (!next || next->port);
         task = task->next) {
        if (task->order <= node->batch_end && (!next || task->port < next->port))
            next = task;
    }
    return next;
}

/* A message with no label is the runtime's own affair, and no callback. */
static void run_quietly(struct loop *loop, struct task *message)
{
    loop_take_up(loop, message);
    message->type->run(message);
    message->running = false;
    loop_retire(message);
}

/* Node hears of a worker's end first, and then hands over all that it has left. */
static void serve_ended_worker(struct node_loop *node, uint32_t control)
{
    struct loop *loop = &node->loop;
    for (struct task *message; (message = ports_next_left(loop, control));) {
        if (!message->label) {
            run_quietly(loop, message);
            continue;
        }
        node->polling = true;
        loop_show(loop, message, LANE_POLL, 0);
        node->polling = false;
        loop_call(loop, message, node_has_jobs(node) ? RULE_WORKER_ENDED : RULE_MESSAGE);
        loop_retire(message);
    }
    node_drain(node);
}

static void serve_message(struct node_loop *node, struct task *message)
{
    const uint32_t ended = ports_ended_worker(&node->loop, message, node->batch_end);
    node->port_messages = message->port == node->port_served ? node->port_messages + 1 : 1;
    node->port_served = message->port;
    if (ended)
        serve_ended_worker(node, ended);
    else if (message->label)
        node_run_and_drain(node, message, message->crosses ? RULE_MESSAGE : RULE_POLL);
    else
        run_quietly(&node->loop, message);
}

static void serve_request(struct node_loop *node)
{
    race_io_order(node);
    struct task *request = next_in_batch(node);
    if (request->connects)
        put_off_other_connections(node, request);
    node_run_and_drain(node, request, RULE_POLL);
}

static const struct task *first_callback(const struct queue *ready)
{
    const struct task *task = ready->first;
    while (task && task->port && !task->label)
        task = task->next;
    return task;
}

void node_run_poll(struct node_loop *node)
{
    struct loop *loop = &node->loop;
    const struct queue *ready = &loop->lanes[LANE_POLL];
    loop->phase = PHASE_POLL;
    node->polling = true;
    if (node->ref_immediates)
        race_early_io(node);
    enum rule reason;
    while ((reason = reason_not_to_wait(node)) == RULE_NONE)
        wait_for_work(node);
    node->polling = false;
    const bool had_work = first_callback(ready) != NULL;
    if (had_work || (!ready->first && loop_shows_empty_phases(loop)))
        loop_explain(loop, reason, NULL, 0);

    /* What becomes ready during these callbacks is found by the next poll. */
    node->batch_end = loop->sequence;
    for (struct task *next; (next = next_in_batch(node));) {
        if (next->port)
            serve_message(node, next);
        else
            serve_request(node);
    }
    node->port_served = 0;
    const struct task *put_off = first_callback(ready);
    if (had_work && loop_shows_empty_phases(loop))
        loop_explain(loop, put_off ? RULE_POLL_PUTS_OFF : RULE_POLL_DONE, put_off, 0);
}
