/*
 * Node's timers. Those of one duration form a first-in first-out list, and lists run in the order
 * in which they expire. So overdue timers do not run in the order of their own deadlines.
 */
#include "loop/node_phases.h"

#include <math.h>

/* A real start can take this long, so a timer this short may be due before the first turn. */
enum {
    SLOW_START_MS = 4
};

struct timer_list {
    struct heap_node expiry; /* in milliseconds; in the heap while the list has timers */
    struct queue timers;
};

static struct timer_list *list_of(const struct heap_node *node)
{
    return node ? OWNER_OF(node, struct timer_list, expiry) : NULL;
}

static struct node_timer *timer_of(struct task *task)
{
    return task ? OWNER_OF(task, struct node_timer, task) : NULL;
}

static struct node_timer *head_of(const struct timer_list *list)
{
    return list ? timer_of(list->timers.first) : NULL;
}

static double duration_of(const struct node_loop *node, const struct node_timer *timer)
{
    return node->rules->whole_millisecond_lists ? trunc(timer->delay_ms) : timer->delay_ms;
}

static int64_t due_ms(const struct node_loop *node, const struct node_timer *timer)
{
    return timer->start_ms + (int64_t)ceil(duration_of(node, timer));
}

static struct timer_list *list_for(struct node_loop *node, const struct node_timer *timer)
{
    const bool alone = timer->task.unref && node->rules->unref_leaves_list;
    const double key = alone ? -(double)timer->serial : duration_of(node, timer);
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

static void show_ready(struct node_loop *node, struct node_timer *timer)
{
    /* A ready timer stands where its list does: by expiry, then by the age of the list. */
    const uint32_t ages = 1 << 20;
    const struct heap_node *expiry = &timer->list->expiry;
    const int64_t place = expiry->key * ages + (int64_t)(expiry->tie % ages);
    loop_show(&node->loop, &timer->task, LANE_TIMERS, place);
}

void node_timer_arrived(struct node_loop *node, struct node_timer *timer)
{
    show_ready(node, timer);
}

static void show_ready_again(struct node_loop *node, const struct timer_list *list)
{
    for (struct task *task = list->timers.first; task && task->lane == LANE_TIMERS;
         task = task->next)
        show_ready(node, timer_of(task));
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
    node->refs += !timer->task.unref;
    expect(node, timer);
}

/* The list stays scheduled, even when it is empty. */
static void leave_list(struct node_loop *node, struct node_timer *timer)
{
    if (!timer->list)
        return;
    loop_detach(&node->loop, &timer->task);
    node->refs -= !timer->task.unref;
    timer->list = NULL;
}

static void withdraw(struct node_loop *node, struct node_timer *timer)
{
    struct timer_list *list = timer->list;
    leave_list(node, timer);
    if (list && !list->timers.first)
        heap_remove(&node->timer_lists, &list->expiry);
}

/* Node 10 compares timers with libuv's cached time, and each reading of the clock renews that. */
static void read_clock(struct node_loop *node)
{
    if (!node->rules->timers_see_cached_time || node->cached_ms == node_now_ms(node))
        return;
    node->cached_ms = node_now_ms(node);
    if (node->loop.phase == PHASE_TIMERS && node->loop.writer->detailed) {
        vec_each (struct heap_entry, expiry, &node->timer_lists)
            show_ready_again(node, list_of(expiry->node));
    }
}

void node_timer_start(struct node_loop *node, struct node_timer *timer)
{
    if (timer->cleared)
        return;
    withdraw(node, timer);
    read_clock(node);
    timer->start_ms = node_now_ms(node);
    timer->burst = node->loop.callbacks;
    timer->serial = ++node->loop.sequence;
    join_list(node, timer);
}

void node_timer_clear(struct node_loop *node, struct node_timer *timer)
{
    timer->cleared = true;
    withdraw(node, timer);
    loop_cancel(&node->loop, &timer->task);
}

void node_timer_set_ref(struct node_loop *node, struct node_timer *timer, bool ref)
{
    if (timer->task.unref != ref)
        return;
    if (timer->list && !ref && node->rules->unref_leaves_list) {
        withdraw(node, timer);
        timer->task.unref = true;
        join_list(node, timer);
        return;
    }
    timer->task.unref = !ref;
    if (timer->list)
        node->refs += ref ? 1 : SIZE_MAX;
    if (timer->task.lane == LANE_WAIT_TIMER)
        show_waiting(node, timer);
}

/* Whether the clock may have ticked between the calls that started two timers. */
static bool started_together(const struct node_loop *node, const struct node_timer *first,
                             const struct node_timer *second)
{
    return first->burst == second->burst && first->start_ms == second->start_ms &&
           first->serial < second->serial && second->burst != node->ticked_burst &&
           due_ms(node, second) == node_now_ms(node);
}

/* The tick came just before this timer was started, so it and the later ones start 1 ms later. */
static void tick_before(struct node_loop *node, const struct node_timer *first_late)
{
    const struct node_timer late = *first_late;
    node->ticked_burst = late.burst;
    vec_each (struct timer_list *, list, &node->lists) {
        for (struct task *task = (*list)->timers.first; task; task = task->next) {
            struct node_timer *timer = timer_of(task);
            if (timer->burst == late.burst && timer->start_ms == late.start_ms &&
                timer->serial >= late.serial) {
                timer->start_ms++;
                expect(node, timer);
            }
        }
    }
}

/* A 2 ms timer followed by a 1 ms timer: a tick between them is a tie, which the older wins. */
static bool race_close_timers(struct node_loop *node, struct timer_list *list)
{
    const struct node_timer *timer = head_of(list);
    const struct node_timer *rival = head_of(list_of(heap_second(&node->timer_lists)));
    if (!timer || !rival || !started_together(node, rival, timer) ||
        due_ms(node, rival) != due_ms(node, timer) + 1)
        return false;
    if (!loop_race(&node->loop, RULE_CLOSE_TIMERS, timer->task.line))
        return false;
    tick_before(node, timer);
    schedule_list(node, list, due_ms(node, timer));
    return true;
}

/* Two equal timers: a tick between them puts the second in the next turn, behind other work. */
static void race_split_timers(struct node_loop *node, const struct node_timer *ran,
                              struct node_timer *next)
{
    const bool others_wait = node->loop.lanes[LANE_CHECK].count > node->immediates_before_timer ||
                             (!node->rules->drains_per_callback && node_has_jobs(node));
    if (next && others_wait && started_together(node, ran, next) &&
        loop_race(&node->loop, RULE_SPLIT_TIMERS, next->task.line))
        tick_before(node, next);
}

/* A 1 ms timer against other ready work: the timer wins if the clock ticks before this phase. */
static void race_clock_tick(struct node_loop *node)
{
    struct loop *loop = &node->loop;
    const struct task *task;
    const nanos due = node_next_timer(node, &task);
    const bool first_turn = loop->turn == 0;
    const bool rivals = node->ref_immediates || loop->lanes[LANE_POLL].first ||
                        (first_turn && node_has_requests(node));
    if (!task || !rivals || due <= loop->now)
        return;
    const struct node_timer *timer = OWNER_OF(task, const struct node_timer, task);
    const int64_t early_ms = due / MILLISECOND - node_now_ms(node);
    bool ticks = false;
    if (first_turn && early_ms == 1)
        ticks = !loop_race(loop, RULE_NO_CLOCK_TICK, task->line);
    else if (first_turn && early_ms <= SLOW_START_MS)
        ticks = loop_race(loop, RULE_SLOW_START, task->line);
    else if (early_ms == 1 && timer->start_ms == node_now_ms(node))
        ticks = loop_race(loop, RULE_CLOCK_TICK, task->line);
    if (ticks)
        loop_advance(loop, due);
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
    const int64_t started_ms = node_now_ms(node);
    leave_list(node, timer);
    loop_begin_call(&node->loop, &timer->task, why);
    const bool returned = timer->task.type->run(&timer->task);
    if (timer->repeats && !timer->cleared && (returned || node->rules->interval_survives_throw)) {
        withdraw(node, timer);
        timer->start_ms = started_ms;
        timer->burst = node->loop.callbacks;
        join_list(node, timer);
    }
    loop_end_call(&node->loop, &timer->task);
    loop_retire(&timer->task);
    return returned;
}

static void run_list(struct node_loop *node, struct timer_list *list)
{
    read_clock(node);
    const int64_t now_ms = node->cached_ms;
    bool drained = true;
    struct node_timer *timer;
    while ((timer = head_of(list)) && due_ms(node, timer) <= now_ms) {
        const struct node_timer ran = *timer;
        node->immediates_before_timer = node->loop.lanes[LANE_CHECK].count;
        drained = fire(node, timer) && node->rules->drains_per_callback;
        if (drained)
            node_drain(node);
        race_split_timers(node, &ran, head_of(list));
    }
    if (timer) {
        read_clock(node);
        schedule_list(node, list, MAX(due_ms(node, timer), node->cached_ms + 1));
    } else {
        heap_remove(&node->timer_lists, &list->expiry);
    }
    if (!drained)
        node_drain(node);
}

void node_run_timers(struct node_loop *node)
{
    loop_advance(&node->loop, node->loop.now);
    race_clock_tick(node);
    node->loop.turn++;
    node->cached_ms = node_now_ms(node);
    node_enter_phase(node, PHASE_TIMERS, node_next_timer(node, NULL) <= node->loop.now);
    struct timer_list *list;
    while ((list = list_of(heap_first(&node->timer_lists))) &&
           list->expiry.key <= node->cached_ms) {
        if (!race_close_timers(node, list))
            run_list(node, list);
    }
}

nanos node_next_timer(const struct node_loop *node, const struct task **timer)
{
    const struct timer_list *list = list_of(heap_first(&node->timer_lists));
    if (timer)
        *timer = list ? list->timers.first : NULL;
    return list ? list->expiry.key * MILLISECOND : NEVER;
}

void node_free_timers(struct node_loop *node)
{
    vec_each (struct timer_list *, list, &node->lists) {
        while ((*list)->timers.first)
            node_timer_clear(node, head_of(*list));
    }
    vec_each (struct timer_list *, list, &node->lists)
        free(*list);
    vec_free(&node->lists);
    vec_free(&node->timer_lists);
    map_free(&node->list_numbers);
}
