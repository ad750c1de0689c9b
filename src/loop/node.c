#include "loop/node_phases.h"

/* Between the end of the script and the first poll: long enough for a quick request to finish. */
#define START_COST (100 * MICROSECOND)

enum {
    LATE_PENDING_ROUNDS = 8
};

/* The places in a turn at which a macrotask can run. Each one's value is its position there. */
enum ring_slot {
    SLOT_TIMERS = 0,
    SLOT_PENDING = 1,
    SLOT_POLL = 2,
    SLOT_LATE_PENDING = 3,
    SLOT_CHECK = 4,
    SLOT_CLOSE = 5,
    SLOT_COUNT
};

static enum ring_slot current_slot(const struct node_loop *node)
{
    switch (node->loop.phase) {
    case PHASE_TIMERS:
        return SLOT_TIMERS;
    case PHASE_PENDING:
    case PHASE_PREPARE:
        return node->late_pending ? SLOT_LATE_PENDING : SLOT_PENDING;
    case PHASE_POLL:
        return SLOT_POLL;
    case PHASE_CHECK:
        return SLOT_CHECK;
    default:
        return SLOT_CLOSE;
    }
}

/* A ready task ranks by the turn and the slot in which the ring will come to it. */
static uint32_t rank(const struct loop *loop, const struct task *task)
{
    const struct node_loop *node = OWNER_OF(loop, const struct node_loop, loop);
    const enum ring_slot now = current_slot(node);
    enum ring_slot slot;
    bool this_round = false;
    switch (task->lane) {
    case LANE_TIMERS:
        slot = SLOT_TIMERS;
        this_round = task->arrival.key <= node->timers_phase.reading.ms * MILLISECOND;
        break;
    case LANE_PENDING:
        this_round =
            !node->traits->pending_waits_a_turn && now >= SLOT_PENDING && now <= SLOT_LATE_PENDING;
        slot = this_round ? SLOT_LATE_PENDING : SLOT_PENDING;
        break;
    case LANE_POLL:
        slot = SLOT_POLL;
        this_round = node->polling;
        break;
    case LANE_CHECK:
        slot = SLOT_CHECK;
        break;
    case LANE_CLOSE:
        slot = SLOT_CLOSE;
        break;
    default:
        return 0;
    }
    const bool this_turn = slot > now || (slot == now && this_round);
    return (loop->turn + !this_turn) * SLOT_COUNT + slot;
}

static void arrive(struct loop *loop, struct task *task)
{
    struct node_loop *node = OWNER_OF(loop, struct node_loop, loop);
    if (task->ready_lane == LANE_TIMERS)
        node_show_ready_timer(node, OWNER_OF(task, struct node_timer, task));
    else
        node_io_arrived(node, task);
}

static void printed(struct loop *loop)
{
    struct node_loop *node = OWNER_OF(loop, struct node_loop, loop);
    if (node->timer_lists.count && !node->stalls.passed[STALL_PRINT])
        loop->bounds |= BOUND_PRINT;
    stalls_pass(&node->stalls, STALL_PRINT);
}

void node_init(struct node_loop *node, const struct traits *traits, const struct loop *given)
{
    static const struct loop_model model = {
        .arrive = arrive, .receive = node_receive, .rank = rank, .printed = printed
    };
    *node =
        (struct node_loop){ .traits = traits, .workers = POOL_WORKERS, .stalls = stalls_initial() };
    loop_init(&node->loop, &model, given);
}

void node_free(struct loop *loop)
{
    node_free_timers(OWNER_OF(loop, struct node_loop, loop));
    loop_free(loop);
}

bool node_has_jobs(const struct node_loop *node)
{
    return node->loop.lanes[LANE_TICK].first || node->loop.hooks->has_jobs(node->loop.engine);
}

enum rule node_rule_for(const struct node_loop *node, enum rule usual)
{
    if (!node_has_jobs(node))
        return usual;
    return node->traits->drains_per_batch ? RULE_BATCH : RULE_AFTER_THROW;
}

static bool run_microtasks(struct loop *loop)
{
    bool ran = false;
    while (loop_run_job(loop,
                        loop->lanes[LANE_TICK].first ? RULE_MICROTASK_BEFORE_TICK : RULE_MICROTASK))
        ran = true;
    return ran;
}

/* False when one throws, which abandons the drain. */
static bool run_ticks(struct loop *loop, enum rule why)
{
    struct task *tick;
    while ((tick = loop->lanes[LANE_TICK].first)) {
        const bool returned = loop_call(loop, tick, why);
        loop_retire(tick);
        if (!returned)
            return false;
        why = RULE_TICK;
    }
    return true;
}

/* False when no callback has been waiting for the drain. */
static bool resume_io(struct node_loop *node)
{
    struct task *task = node->resumed.first;
    if (task) {
        loop_call(&node->loop, task, RULE_POLL);
        loop_retire(task);
    }
    return task != NULL;
}

static void drain(struct node_loop *node, bool after_microtasks)
{
    struct loop *loop = &node->loop;
    do {
        if (!run_ticks(loop, after_microtasks ? RULE_TICK_AFTER_MICROTASKS : RULE_TICK))
            return;
        after_microtasks = run_microtasks(loop);
    } while (loop->lanes[LANE_TICK].first || loop->hooks->report_rejections(loop->engine));
}

void node_drain(struct node_loop *node)
{
    do
        drain(node, false);
    while (resume_io(node));
}

void node_run_and_drain(struct node_loop *node, struct task *task, enum rule why)
{
    const bool returned = loop_call(&node->loop, task, node_rule_for(node, why));
    loop_retire(task);
    if (returned)
        node_drain(node);
}

void node_run_script(struct node_loop *node, struct task *script, bool is_module)
{
    loop_call(&node->loop, script, is_module ? RULE_MODULE : RULE_SCRIPT);
    loop_retire(script);
    drain(node, is_module && run_microtasks(&node->loop));
}

void node_enter_phase(struct node_loop *node, enum phase phase, bool has_work)
{
    node->loop.phase = phase;
    if (has_work || loop_shows_empty_phases(&node->loop))
        loop_explain(&node->loop, RULE_PHASE, NULL, 0);
}

static void run_pending(struct node_loop *node)
{
    const struct queue *pending = &node->loop.lanes[LANE_PENDING];
    const uint64_t batch_end = node->loop.sequence;
    node_enter_phase(node, PHASE_PENDING, pending->first);
    while (pending->first && pending->first->order <= batch_end)
        node_run_and_drain(node, pending->first, RULE_PENDING);
}

static void run_late_pending(struct node_loop *node)
{
    node->late_pending = true;
    for (int round = 0; round < LATE_PENDING_ROUNDS && node->loop.lanes[LANE_PENDING].first;
         round++)
        run_pending(node);
    node->late_pending = false;
}

static void count_ref(struct node_loop *node, const struct task *task, bool gained)
{
    const size_t change = gained ? 1 : SIZE_MAX;
    node->refs += change;
    if (task->lane == LANE_CHECK)
        node->ref_immediates += change;
}

/* Immediates queued during the phase wait for the next turn. */
static void run_check(struct node_loop *node)
{
    struct loop *loop = &node->loop;
    const struct queue *immediates = &loop->lanes[LANE_CHECK];
    const uint64_t batch_end = loop->sequence;
    node_enter_phase(node, PHASE_CHECK, immediates->first);
    /* This finds work only when a throw has cut a drain short. */
    if (immediates->first && !node->traits->check_skips_drain)
        node_drain(node);

    bool drained = true;
    while (immediates->first && immediates->first->order <= batch_end) {
        struct task *immediate = immediates->first;
        if (!immediate->unref)
            count_ref(node, immediate, false);
        const bool returned = loop_call(loop, immediate, node_rule_for(node, RULE_IMMEDIATE));
        loop_retire(immediate);
        drained = returned && !node->traits->drains_per_batch;
        if (drained)
            node_drain(node);
    }
    if (!drained)
        node_drain(node);
}

/* libuv keeps closing handles on a stack, so the newest closes first. */
static void run_close(struct node_loop *node)
{
    struct queue *closing = &node->loop.lanes[LANE_CLOSE];
    struct queue batch = { 0 };
    while (closing->last)
        queue_push(&batch, closing->last);
    node_enter_phase(node, PHASE_CLOSE, batch.first);
    while (batch.first)
        node_run_and_drain(node, batch.first, RULE_CLOSE);
}

void node_run_worker_script(struct node_loop *node, struct task *script, bool is_module)
{
    node->loop.phase = PHASE_POLL;
    node_run_script(node, script, is_module);
    if (node_alive(node)) {
        run_check(node);
        run_close(node);
    }
}

static void run_turn(struct node_loop *node)
{
    if (node->traits->timers_begin_turn)
        node_run_timers(node);
    run_pending(node);
    node_enter_phase(node, PHASE_PREPARE, false);
    node_run_poll(node);
    if (!node->traits->pending_waits_a_turn)
        run_late_pending(node);
    run_check(node);
    run_close(node);
    loop_spend(&node->loop, TURN_COST);
    /* A last timers phase matters only if there are timers. */
    if (!node->traits->timers_begin_turn && (node->timer_lists.count || node_alive(node)))
        node_run_timers(node);
}

bool node_alive(const struct node_loop *node)
{
    const struct queue *lanes = node->loop.lanes;
    return node->refs || node_has_requests(node) || lanes[LANE_PENDING].first ||
           lanes[LANE_CLOSE].first;
}

void node_run(struct node_loop *node)
{
    if (node_alive(node)) {
        loop_spend(&node->loop, START_COST);
        stalls_pass(&node->stalls, STALL_START);
        if (!node->traits->timers_begin_turn)
            node_run_timers(node);
    }
    while (node_alive(node))
        run_turn(node);
    node->loop.phase = PHASE_EXIT;
}

void node_next_tick(struct node_loop *node, struct task *task)
{
    loop_queue(&node->loop, task, LANE_TICK);
}

void node_set_immediate(struct node_loop *node, struct task *task)
{
    loop_queue(&node->loop, task, LANE_CHECK);
    if (!task->unref)
        count_ref(node, task, true);
}

void node_open_handle(struct node_loop *node, struct task *handle)
{
    loop_queue(&node->loop, handle, LANE_WAIT_EVENT);
    if (!handle->unref)
        count_ref(node, handle, true);
}

static bool counts_as_ref(const struct task *task)
{
    return task->lane == LANE_CHECK || task->lane == LANE_WAIT_EVENT;
}

void node_set_ref(struct node_loop *node, struct task *task, bool ref)
{
    if (task->unref != ref)
        return;
    task->unref = !ref;
    if (counts_as_ref(task))
        count_ref(node, task, ref);
    if (task->lane == LANE_WAIT_EVENT)
        loop_show(&node->loop, task, task->lane, NEVER);
}

void node_cancel(struct node_loop *node, struct task *task)
{
    if (counts_as_ref(task) && !task->unref)
        count_ref(node, task, false);
    loop_cancel(&node->loop, task);
}

void node_defer(struct node_loop *node, struct task *task, enum lane lane)
{
    struct loop *loop = &node->loop;
    queue_push(&loop->lanes[lane], task);
    task->order = ++loop->sequence;
    loop_show(loop, task, lane, lane == LANE_CLOSE ? -(int64_t)task->order : (int64_t)task->order);
}
