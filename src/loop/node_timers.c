/*
 * Node's timers. Those of one duration form a first-in first-out list, and lists run in the order
 * in which they expire. So overdue timers do not run in the order of their own deadlines.
 */
#include "loop/jitter.h"
#include "loop/node_timer_lists.h"

static void count_ref(struct node_loop *node, const struct node_timer *timer, int change)
{
    node->refs += (size_t)change;
    node->ref_intervals += timer->task.repeats ? (size_t)change : 0;
}

static struct timer_list *list_for(struct node_loop *node, const struct node_timer *timer)
{
    const bool alone = timer->task.unref && node->traits->unref_leaves_list;
    /* Random delays of 2.3 and 2.8 ms share a list by chance, so neither holds the other up. */
    const double delay =
        node->loop.lateness.has_delayed ? timer->delay_ms : duration_of(node, timer);
    const double key = alone ? -(double)(uintptr_t)timer : delay;
    uint32_t *number = map_at(&node->list_numbers, &key, sizeof(key));
    if (!*number) {
        vec_push(&node->lists, mem_alloc(sizeof(struct timer_list)));
        *number = (uint32_t)node->lists.count;
    }
    return node->lists.items[*number - 1];
}

static void show_waiting(struct node_loop *node, struct node_timer *timer)
{
    loop_show(&node->loop, &timer->task, LANE_WAIT_TIMER, due_ms(node, timer) * MILLISECOND);
}

void node_show_ready_timer(struct node_loop *node, struct node_timer *timer)
{
    /* A ready timer stands where its list does: by expiry, then by the age of the list. */
    const uint32_t ages = 1 << 20;
    const struct heap_node *expiry = &timer->list->expiry;
    const int64_t place = expiry->key * ages + (int64_t)(expiry->tie % ages);
    loop_show(&node->loop, &timer->task, LANE_TIMERS, place);
}

static void show_ready_again(struct node_loop *node, const struct timer_list *list)
{
    for (struct task *task = list->timers.first; task && task->lane == LANE_TIMERS;
         task = task->next)
        node_show_ready_timer(node, timer_of(task));
}

static void schedule_list(struct node_loop *node, struct timer_list *list, int64_t expiry_ms)
{
    heap_put(&node->timer_lists, &list->expiry, expiry_ms, ++node->loop.sequence);
    show_ready_again(node, list);
}

static void expect(struct node_loop *node, struct node_timer *timer)
{
    loop_expect(&node->loop, &timer->task, due_ms(node, timer) * MILLISECOND);
    show_waiting(node, timer);
}

static void join_list(struct node_loop *node, struct node_timer *timer)
{
    timer->list = list_for(node, timer);
    timer->task.ready_lane = LANE_TIMERS;
    queue_push(&timer->list->timers, &timer->task);
    if (!timer->list->expiry.place)
        schedule_list(node, timer->list, due_ms(node, timer));
    count_ref(node, timer, timer->task.unref ? 0 : 1);
    expect(node, timer);
}

/* The list stays scheduled, even when it is empty. */
static void leave_list(struct node_loop *node, struct node_timer *timer)
{
    if (!timer->list)
        return;
    loop_detach(&node->loop, &timer->task);
    count_ref(node, timer, timer->task.unref ? 0 : -1);
    timer->list = NULL;
}

static void withdraw(struct node_loop *node, struct node_timer *timer)
{
    struct timer_list *list = timer->list;
    leave_list(node, timer);
    if (list && !list->timers.first)
        heap_remove(&node->timer_lists, &list->expiry);
}

struct reading node_read_clock(struct node_loop *node)
{
    return stalls_read(&node->stalls, ++node->loop.sequence, node_now_ms(node));
}

/* Node 10 compares timers with libuv's cached time, and each reading of the clock renews that. */
static void renew_cached_time(struct node_loop *node)
{
    if (!node->traits->timers_see_cached_time || node->timers_phase.reading.ms == node_now_ms(node))
        return;
    node->timers_phase.reading.ms = node_now_ms(node);
    if (node->loop.phase == PHASE_TIMERS && node->loop.writer->detailed) {
        vec_each (struct heap_entry, expiry, &node->timer_lists)
            show_ready_again(node, list_of(expiry->node));
    }
}

/* A list runs in the order in which it was joined, so a late timer holds up those after it. */
static void make_late(struct node_loop *node, struct node_timer *timer)
{
    timer->task.late = 0;
    const struct node_timer *last = timer_of(list_for(node, timer)->timers.last);
    const int64_t behind_ms =
        last && last->task.late ? due_ms(node, last) - due_ms(node, timer) : 0;
    timer->task.late = jitter_timer(&node->loop, &timer->task, (nanos)timer->delay_ms * MILLISECOND,
                                    MAX(behind_ms, 0) * MILLISECOND);
}

static void restart(struct node_loop *node, struct node_timer *timer, struct reading start)
{
    withdraw(node, timer);
    timer->start = start;
    timer->callback_began = node->loop.callback_began;
    make_late(node, timer);
    join_list(node, timer);
}

void node_timer_start(struct node_loop *node, struct node_timer *timer)
{
    if (timer->cleared || timer == node->timers_phase.picked)
        return;
    renew_cached_time(node);
    node->loop.bounds |= BOUND_TIMERS;
    cpu_stamp(&node->loop, &timer->task);
    restart(node, timer, node_read_clock(node));
}

void node_timer_clear(struct node_loop *node, struct node_timer *timer)
{
    if (timer == node->timers_phase.picked)
        node->timers_phase.picked = NULL;
    timer->cleared = true;
    withdraw(node, timer);
    loop_cancel(&node->loop, &timer->task);
}

void node_timer_set_ref(struct node_loop *node, struct node_timer *timer, bool ref)
{
    if (timer->task.unref != ref)
        return;
    if (timer->list && !ref && node->traits->unref_leaves_list) {
        withdraw(node, timer);
        timer->task.unref = true;
        join_list(node, timer);
        return;
    }
    timer->task.unref = !ref;
    if (timer->list)
        count_ref(node, timer, ref ? 1 : -1);
    if (timer->task.lane == LANE_WAIT_TIMER)
        show_waiting(node, timer);
}

static void delay_list(struct node_loop *node, struct timer_list *list, const struct delay *delay)
{
    for (struct task *task = list->timers.first; task; task = task->next) {
        const int64_t ms = reading_delay(&timer_of(task)->start, delay);
        if (ms && task == list->timers.first)
            heap_put(&node->timer_lists, &list->expiry, list->expiry.key + ms, list->expiry.tie);
        if (ms)
            expect(node, timer_of(task));
    }
}

void node_timers_delay(struct node_loop *node, const struct delay *delay)
{
    vec_each (struct timer_list *, list, &node->lists)
        delay_list(node, *list, delay);
    reading_delay(&node->timers_phase.reading, delay);
    reading_delay(&node->timers_phase.ran, delay);
    const int64_t now_ms = node_now_ms(node);
    loop_advance(&node->loop, (now_ms + stalls_delay(&node->stalls, now_ms, delay)) * MILLISECOND);
}

static enum rule rule_for_timer(const struct node_loop *node, const struct node_timer *timer)
{
    const struct node_timer *rival = head_of(list_of(heap_second(&node->timer_lists)));
    const bool overtakes = rival && due_ms(node, rival) < due_ms(node, timer);
    return node_rule_for(node, overtakes ? RULE_TIMER_SAME_LIST : RULE_TIMER);
}

/* An interval is timed from the start of its callback, and rejoins its list after it. */
static bool fire(struct node_loop *node, struct node_timer *timer)
{
    const enum rule why = rule_for_timer(node, timer);
    node_race_note_run(node, timer);
    const struct reading started = node_read_clock(node);
    leave_list(node, timer);
    loop_begin_call(&node->loop, &timer->task, why);
    cpu_stamp(&node->loop, &timer->task);
    const bool returned = timer->task.type->run(&timer->task);
    if (timer->task.repeats && !timer->cleared && (returned || !node->traits->throw_ends_interval))
        restart(node, timer, started);
    loop_end_call(&node->loop, &timer->task);
    loop_retire(&timer->task);
    return returned;
}

/* Node picks the next timer of a list before it drains after the last. */
static void drain_between_timers(struct node_loop *node, const struct timer_list *list)
{
    struct node_timer *next = head_of(list);
    node->timers_phase.picked =
        next && due_ms(node, next) <= node->timers_phase.reading.ms ? next : NULL;
    node_drain(node);
    node->timers_phase.picked = NULL;
}

/* The head of the list if it runs now. `now_ms` is what the list takes the time to be. */
static struct node_timer *next_in_list(struct node_loop *node, struct timer_list *list,
                                       int64_t *now_ms)
{
    struct node_timer *timer = head_of(list);
    if (timer && due_ms(node, timer) > *now_ms) {
        if (!node_race_late_phase(node, list))
            return NULL;
        *now_ms = node->timers_phase.reading.ms;
        return timer;
    }
    return timer && !node_race_late_timer(node, timer) ? timer : NULL;
}

static void run_list(struct node_loop *node, struct timer_list *list)
{
    renew_cached_time(node);
    int64_t now_ms = node->timers_phase.reading.ms;
    struct node_timer *timer = head_of(list);
    bool drained = true;
    if (due_ms(node, timer) > now_ms)
        timer = NULL;
    else if (node_race_late_timer(node, timer))
        return;
    for (; timer; timer = next_in_list(node, list, &now_ms)) {
        drained = fire(node, timer) && !node->traits->drains_per_batch;
        if (drained)
            drain_between_timers(node, list);
    }
    node->timers_phase.ran_from = NULL;
    if (head_of(list)) {
        renew_cached_time(node);
        schedule_list(node, list,
                      MAX(due_ms(node, head_of(list)), node->timers_phase.reading.ms + 1));
        list->ran_in = node->timers_phase.number;
    } else {
        heap_remove(&node->timer_lists, &list->expiry);
    }
    if (!drained)
        node_drain(node);
}

static struct timer_list *due_list(const struct node_loop *node)
{
    struct timer_list *list = list_of(heap_first(&node->timer_lists));
    return list && list->expiry.key <= node->timers_phase.reading.ms ? list : NULL;
}

void node_run_timers(struct node_loop *node)
{
    loop_advance(&node->loop, node->loop.now);
    node->timers_phase = (struct timers_phase){ .number = node->timers_phase.number + 1,
                                                .reading = node_read_clock(node) };
    cpu_note_timer_check(&node->loop);
    if (!due_list(node))
        node_race_late_phase(node, NULL);
    node->loop.turn++;
    node_enter_phase(node, PHASE_TIMERS, due_list(node));
    while (due_list(node)) {
        run_list(node, due_list(node));
        if (!due_list(node))
            node_race_late_phase(node, NULL);
    }
}

nanos node_next_timer(const struct node_loop *node, const struct task **timer)
{
    const struct timer_list *list = list_of(heap_first(&node->timer_lists));
    if (timer)
        *timer = list ? list->timers.first : NULL;
    return list ? list->expiry.key * MILLISECOND : NEVER;
}

bool node_next_timer_is_stale(const struct node_loop *node)
{
    const struct timer_list *list = list_of(heap_first(&node->timer_lists));
    return due_ms(node, head_of(list)) > MAX(list->expiry.key, node_now_ms(node));
}

void node_free_timers(struct node_loop *node)
{
    vec_each (struct timer_list *, list, &node->lists)
        free(*list);
    vec_free(&node->lists);
    vec_free(&node->timer_lists);
    map_free(&node->list_numbers);
}
