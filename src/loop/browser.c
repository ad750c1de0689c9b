#include "loop/browser_steps.h"
#include "loop/jitter.h"
#include "loop/threads.h"

#define TASK_COST (5 * MICROSECOND)
#define HIDDEN_TIMER_PERIOD (1000 * MILLISECOND)

enum {
    UNCLAMPED_NESTING = 6,
    CLAMPED_DELAY_MS = 4,
};

/* Lowest runs first. Each priority has two ranks: tasks that resume, then the others. */
enum rank {
    RANK_INPUT,
    RANK_HASTY_FRAME,
    RANK_PRIORITIES,
    RANK_IDLE = RANK_PRIORITIES + 2 * (PRIORITY_BACKGROUND + 1),
};

static uint32_t rank(const struct loop *loop, const struct task *task)
{
    const struct browser_loop *browser = OWNER_OF(loop, const struct browser_loop, loop);
    const struct browser_task *own = OWNER_OF(task, const struct browser_task, task);
    if (task->lane == LANE_INPUT)
        return RANK_INPUT;
    if (task->lane == LANE_IDLE)
        return RANK_IDLE;

    if (task->lane == LANE_RENDER && browser->frame_haste)
        return RANK_HASTY_FRAME;
    return RANK_PRIORITIES + 2 * own->priority + !own->resumes;
}

static enum lane lane_for(const struct browser_task *task)
{
    static const enum lane lanes[] = { LANE_USER_BLOCKING, LANE_TASK, LANE_BACKGROUND };
    return task->resumes ? LANE_RESUME : lanes[task->priority];
}

/* Keys keep coming while the page is busy, though only the next is ever waited for. */
static void queue_input(struct loop *loop, struct task *task)
{
    const struct browser_task *input = browser_task_of(task);
    loop_queue(loop, task, LANE_INPUT);
    if (input->follower)
        browser_input_at(OWNER_OF(loop, struct browser_loop, loop), input->follower,
                         loop->now + input->follower_delay);
}

static void input_arrived(struct loop *loop, struct task *input)
{
    const nanos last_moment = browser_task_of(input)->released_at - 1;
    if (last_moment > loop->now && loop_race(loop, RULE_INSTANT_PRESS, input->origin))
        loop_delay(loop, input, LANE_WAIT_IO, last_moment);
    else
        queue_input(loop, input);
}

/* Chromium queues a delayed task only between tasks, so a new 0 ms timer beats an overdue one. */
static void arrive(struct loop *loop, struct task *task)
{
    struct browser_loop *browser = OWNER_OF(loop, struct browser_loop, loop);
    if (task == &browser->frame.task)
        browser_frame_arrived(browser);
    else if (task->ready_lane == LANE_INPUT)
        input_arrived(loop, task);
    else
        queue_push(&browser->overdue, task);
}

static void receive(struct loop *loop, struct task *task)
{
    task->carrier = true;
    browser_task_of(task)->priority = PRIORITY_USER_VISIBLE;
    loop_queue(loop, task, LANE_TASK);
}

/*
 * Each wake is a little late, so a timer that another one has set may be late too. It can lose to
 * a later one with a shorter delay, unless that has only just lost a race to it.
 */
static bool may_have_woken_late(const struct task *task, const struct task *rival)
{
    const struct browser_task *own = OWNER_OF(task, const struct browser_task, task);
    const struct browser_task *other = OWNER_OF(rival, const struct browser_task, task);
    return own->nesting > 1 && !task->repeats && own->delay_ms > other->delay_ms &&
           rival->arrival.key == other->due;
}

/* The race by which a task could lose to the one that falls due next, or RULE_NONE. */
static enum rule race_between(const struct task *task, const struct task *rival)
{
    if (task->late)
        return RULE_NONE;
    const nanos lead = rival->arrival.key - task->arrival.key;
    if (task->racy && rival->racy)
        return task->serial < rival->serial && lead < REPLY_JITTER ? RULE_IO_ORDER : RULE_NONE;
    const bool close_timers =
        rival->lane == LANE_WAIT_TIMER && task->lane == LANE_WAIT_TIMER && lead <= TIMER_JITTER &&
        (rival->arrival.tie < task->arrival.tie || may_have_woken_late(task, rival));
    return close_timers ? RULE_CLOSE_TIMERS : RULE_NONE;
}

static bool loses_race(struct browser_loop *browser, struct task *task)
{
    struct loop *loop = &browser->loop;
    const struct task *rival = task->next ? task->next : loop_first_arrival(loop);
    const enum rule race = rival ? race_between(task, rival) : RULE_NONE;
    if (!race || !loop_race(loop, race, task->origin))
        return false;
    loop_delay(loop, task, task->lane, MAX(rival->arrival.key, loop->now) + 1);
    return true;
}

static void queue_overdue_tasks(struct browser_loop *browser)
{
    const struct task *first = NULL;
    struct task *task;
    while ((task = browser->overdue.first)) {
        if (loses_race(browser, task))
            continue;
        struct browser_task *own = browser_task_of(task);
        own->timed_out = task->lane == LANE_WAIT_IDLE || task->lane == LANE_IDLE;
        loop_queue(&browser->loop, task, lane_for(own));
        if (!first && task->label)
            first = task;
    }
    if (first)
        loop_explain(&browser->loop, RULE_ARRIVAL, first, 0);
}

static void checkpoint(struct loop *loop)
{
    struct browser_loop *browser = OWNER_OF(loop, struct browser_loop, loop);
    const bool mid_task =
        browser->current && (browser->current->task.carrier || phase_is_rendering(loop->phase));
    const bool in_script =
        browser->last_call_rule == RULE_SCRIPT || browser->last_call_rule == RULE_SCRIPT_TAG;
    const enum rule why = mid_task && !in_script ? RULE_MICROTASK_IN_TASK : RULE_MICROTASK;
    while (loop_run_job(loop, why))
        continue;
    loop->hooks->report_rejections(loop->engine);
}

void browser_checkpoint(struct browser_loop *browser)
{
    if (browser->loop.depth == 0 && !browser->loop.in_jobs)
        checkpoint(&browser->loop);
}

/* The user may click at a step of any thread. */
static void deliver_live_input(struct loop *loop)
{
    struct browser_loop *page = OWNER_OF(loop->main, struct browser_loop, loop);
    struct browser_task *input = browser_task_of(page->live_inputs.first);
    if (!input || input->at_step > loop_all_steps(loop))
        return;
    if (loop == loop->main) {
        queue_input(loop, &input->task);
        loop_explain(loop, RULE_ARRIVAL, &input->task, 0);
    } else {
        queue_unlink(&input->task);
        threads_deliver(loop->main->thread, &input->task, loop->now + MESSAGE_TIME);
    }
}

void browser_init(struct browser_loop *browser, const struct page_hooks *hooks, void *page,
                  const struct loop *given, double frames_per_second)
{
    static const struct loop_model model = { .arrive = arrive,
                                             .receive = receive,
                                             .rank = rank,
                                             .stack_empty = checkpoint,
                                             .stepped = deliver_live_input };
    /* The loop runs this task itself, and it lives as long as the loop does. */
    static const struct task_type frame_type = { 0 };
    *browser = (struct browser_loop){
        .hooks = hooks,
        .page = page,
        .frame = { .task.type = &frame_type, .priority = PRIORITY_USER_VISIBLE },
        .frame_period = (nanos)(1000.0 * MILLISECOND / frames_per_second),
        .last_frame = NEVER,
    };
    loop_init(&browser->loop, &model, given);
}

void browser_call(struct browser_loop *browser, uint32_t label, enum rule why)
{
    struct call call = { .label = label };
    if (browser->loop.depth == 0) {
        call.entry = browser->current->task.entry;
        /* The first event of a task is explained by the task's own rule. */
        const bool is_first =
            why == RULE_NEXT_EVENT && browser->next_call_rule != RULE_NEXT_LISTENER;
        call.why = why && !is_first ? why : browser->next_call_rule;
        browser->last_call_rule = call.why;
        browser->task_shown = true;
        if (!phase_is_rendering(browser->loop.phase))
            browser->next_call_rule = RULE_NEXT_LISTENER;
    }
    loop_enter(&browser->loop, call);
}

/* A carrier that found nobody to call is a callback itself, so that it is seen to leave. */
static void run_carrier(struct browser_loop *browser, struct task *task, enum rule why)
{
    struct loop *loop = &browser->loop;
    loop_take_up(loop, task);
    cpu_note_timer_check(loop);
    browser->next_call_rule = why;
    browser->task_shown = false;
    task->type->run(task);
    if (task->label && !browser->task_shown) {
        browser_call(browser, task->label, why);
        loop_leave(loop);
    }
    checkpoint(loop);
    task->running = false;
}

/* A hidden page wakes for its delayed timers once a second. */
static nanos wake_time(const struct browser_loop *browser, nanos due)
{
    if (!browser->hidden)
        return due;
    return (due + HIDDEN_TIMER_PERIOD - 1) / HIDDEN_TIMER_PERIOD * HIDDEN_TIMER_PERIOD;
}

/* The newest timer of the same delay that is late, and has yet to be queued; or NULL. */
static struct task *late_timer_like(const struct browser_loop *browser, int32_t delay_ms)
{
    const struct queue *const queues[] = { &browser->loop.lanes[LANE_WAIT_TIMER],
                                           &browser->overdue };
    for (size_t i = 0; i < COUNT_OF(queues) && browser->loop.main->lateness.has_delayed; i++) {
        for (struct task *task = queues[i]->last; task; task = task->previous) {
            if (task->late && browser_task_of(task)->delay_ms == delay_ms)
                return task;
        }
    }
    return NULL;
}

/* A timer with no delay is queued at once, so it must be late to stay behind an overdue one. */
static void make_late(struct browser_loop *browser, struct browser_task *timer, nanos due)
{
    const struct task *ahead = late_timer_like(browser, timer->delay_ms);
    const nanos behind = ahead ? MAX(ahead->arrival.key - due, timer->delay_ms == 0) : 0;
    timer->task.late =
        jitter_timer(&browser->loop, &timer->task, timer->delay_ms * MILLISECOND, behind);
}

static void start_timer(struct browser_loop *browser, struct browser_task *timer, nanos from)
{
    struct loop *loop = &browser->loop;
    const bool clamped = timer->nesting > UNCLAMPED_NESTING && timer->delay_ms < CLAMPED_DELAY_MS;
    const nanos delay = (clamped ? CLAMPED_DELAY_MS : timer->delay_ms) * MILLISECOND;
    /* An interval keeps its grid, and drops the ticks that it missed. */
    const nanos due = delay ? from + ((loop->now - from) / delay + 1) * delay : loop->now;
    make_late(browser, timer, due);
    if (delay == 0 && !timer->task.late) {
        loop_queue(loop, &timer->task, LANE_TASK);
        return;
    }
    loop->bounds |= BOUND_TIMERS;
    timer->due = due;
    timer->delayed_by = browser->hidden ? RULE_THROTTLED : clamped ? RULE_CLAMPED : RULE_DELAYED;
    loop_delay(loop, &timer->task, LANE_WAIT_TIMER, wake_time(browser, due + timer->task.late));
}

/* An interval's next tick is set before its callback runs, so it can fall due during it. */
static void run_callback(struct browser_loop *browser, struct browser_task *task, enum rule why)
{
    loop_begin_call(&browser->loop, &task->task, why);
    cpu_note_timer_check(&browser->loop);
    if (task->task.repeats) {
        task->nesting += task->nesting <= UNCLAMPED_NESTING;
        start_timer(browser, task, task->due);
    }
    task->task.type->run(&task->task);
    loop_end_call(&browser->loop, &task->task);
}

void browser_run_task(struct browser_loop *browser, struct browser_task *task, enum rule why)
{
    struct browser_task *outer = browser->current;
    browser->current = task;
    browser->nesting = task->nesting;
    browser->last_call_rule = why;
    if (task->task.carrier)
        run_carrier(browser, &task->task, why);
    else
        run_callback(browser, task, why);
    browser->current = outer;
    loop_retire(&task->task);
}

static bool runs_before(const struct loop *loop, const struct task *a, const struct task *b)
{
    const uint32_t first = rank(loop, a);
    const uint32_t second = rank(loop, b);
    return first != second ? first < second : a->order < b->order;
}

static const enum lane task_queues[] = {
    LANE_INPUT, LANE_RENDER, LANE_USER_BLOCKING, LANE_RESUME, LANE_TASK, LANE_BACKGROUND, LANE_IDLE,
};

/* The next task, and whether it goes ahead of one that has waited longer. */
static struct task *choose_task(const struct browser_loop *browser, bool *overtakes)
{
    const struct loop *loop = &browser->loop;
    struct task *best = NULL;
    uint64_t oldest = UINT64_MAX;
    for (size_t i = 0; i < COUNT_OF(task_queues); i++) {
        const enum lane lane = task_queues[i];
        /* Only tasks that resume are of mixed priorities, and only those on screen have an age. */
        for (struct task *task = loop->lanes[lane].first; task;
             task = lane == LANE_RESUME || (!task->label && loop->writer->detailed) ? task->next
                                                                                    : NULL) {
            if (!best || runs_before(loop, task, best))
                best = task;
            if (task->label)
                oldest = MIN(oldest, task->order);
        }
    }
    *overtakes = best && best->order > oldest;
    return best;
}

static enum rule rule_for(const struct task *task, bool overtakes)
{
    if (task->lane == LANE_INPUT)
        return RULE_INPUT;
    if (task->lane == LANE_IDLE)
        return RULE_IDLE;
    if (task->lane == LANE_RESUME)
        return RULE_RESUME;
    const struct browser_task *own = OWNER_OF(task, const struct browser_task, task);
    if (overtakes)
        return RULE_PRIORITY;
    if (task->crosses)
        return RULE_MESSAGE;
    if (own->timed_out)
        return RULE_IDLE_TIMEOUT;
    return own->delayed_by ? own->delayed_by : RULE_TASK;
}

static bool sleep_until_next_arrival(struct browser_loop *browser)
{
    struct loop *loop = &browser->loop;
    const struct task *first = loop_first_arrival(loop);
    const nanos due = first ? first->arrival.key : NEVER;
    loop->phase = PHASE_SLEEP;
    /* A task that is kept off the screen has no name to wait for. */
    if (!loop_expects_messages(loop, first, due) && first && (first->label || !first->quiet))
        loop_explain(loop, RULE_SLEEP, first, MAX(due - loop->now, 0));
    /* A live click during the sleep wakes the loop before any time has passed. */
    if (loop->lanes[LANE_INPUT].first)
        return true;
    if (!loop_advance_to_arrival(loop, NEVER))
        return false;
    loop_spend(loop, MICROSECOND);
    return true;
}

/* One turn: one task, which may be the rendering task, and its microtask checkpoint. */
static bool run_turn(struct browser_loop *browser)
{
    struct loop *loop = &browser->loop;
    queue_overdue_tasks(browser);
    if (loop->now >= browser->idle_deadline)
        browser_end_idle_period(browser);

    bool overtakes;
    struct task *task = choose_task(browser, &overtakes);
    if (!task)
        return browser_start_idle_period(browser) || sleep_until_next_arrival(browser);
    if (browser_frame_overtakes(browser, task))
        return true;

    const enum lane lane = task->lane;
    if (browser->hooks->before_task)
        browser->hooks->before_task(browser->page);
    loop->turn += task->label != 0;
    browser->handling_input = lane == LANE_INPUT;
    if (browser->handling_input)
        browser_hasten_frame(browser, RULE_RENDER_AFTER_INPUT);
    if (task == &browser->frame.task) {
        browser_render(browser);
    } else {
        loop->phase = lane == LANE_IDLE ? PHASE_IDLE : PHASE_TASK;
        browser_run_task(browser, browser_task_of(task), rule_for(task, overtakes));
    }
    browser->handling_input = false;
    loop_spend(loop, TASK_COST);
    return true;
}

void browser_run(struct browser_loop *browser, uint32_t frame_label)
{
    browser->frame.task.label = frame_label;
    while (!browser->is_closing && run_turn(browser))
        continue;
    browser->loop.phase = PHASE_SLEEP;
}

void browser_close(struct browser_loop *browser)
{
    browser->is_closing = true;
}

bool browser_has_ready_task(const struct browser_loop *browser)
{
    const struct queue *lanes = browser->loop.lanes;
    return lanes[LANE_INPUT].first || lanes[LANE_USER_BLOCKING].first || lanes[LANE_TASK].first ||
           browser->overdue.first;
}

void browser_post(struct browser_loop *browser, struct browser_task *task, nanos delay)
{
    struct loop *loop = &browser->loop;
    loop->bounds |= task->task.racy ? BOUND_IO : delay > 0 && task->is_timer ? BOUND_TIMERS : 0;
    if (delay > 0 && delay != NEVER && task->is_timer) {
        task->delay_ms = (int32_t)(delay / MILLISECOND);
        make_late(browser, task, loop->now + delay);
        delay += task->task.late;
    } else if (delay > 0 && delay != NEVER && task->task.racy) {
        delay += jitter_io(loop, &task->task, delay);
    }
    if (delay == NEVER)
        loop_queue(loop, &task->task, LANE_WAIT_IO);
    else if (delay > 0)
        loop_delay(loop, &task->task, task->is_timer ? LANE_WAIT_TIMER : LANE_WAIT_IO,
                   loop->now + delay);
    else
        loop_queue(loop, &task->task, lane_for(task));
}

void browser_set_priority(struct browser_loop *browser, struct browser_task *task,
                          enum priority priority)
{
    struct loop *loop = &browser->loop;
    task->priority = priority;
    if (!lane_is_queue(task->task.lane))
        return;
    struct queue *lane = &loop->lanes[lane_for(task)];
    queue_push(lane, &task->task);
    for (struct task *other = lane->first, *next; other != &task->task; other = next) {
        next = other->next;
        if (other->order > task->task.order)
            queue_push(lane, other);
    }
    loop_show(loop, &task->task, lane_for(task), (int64_t)task->task.order);
}

void browser_set_timer(struct browser_loop *browser, struct browser_task *timer)
{
    timer->is_timer = true;
    timer->priority = PRIORITY_USER_VISIBLE;
    timer->nesting = (browser->current ? browser->nesting : 0) + 1;
    timer->due = browser->loop.now;
    start_timer(browser, timer, browser->loop.now);
}

void browser_input_at(struct browser_loop *browser, struct browser_task *input, nanos time)
{
    input->task.ready_lane = LANE_INPUT;
    if (input->at_step)
        queue_push(&browser->live_inputs, &input->task);
    else
        loop_delay(&browser->loop, &input->task, LANE_WAIT_IO, time);
}

void browser_set_hidden(struct browser_loop *browser, bool hidden)
{
    struct loop *loop = &browser->loop;
    browser->hidden_since = browser->hidden ? browser->hidden_since : loop->now;
    browser->hidden = hidden;
    for (struct task *task = loop->lanes[LANE_WAIT_TIMER].first; task; task = task->next) {
        struct browser_task *timer = browser_task_of(task);
        const nanos due = wake_time(browser, timer->due + task->late);
        if (timer->due && due != task->arrival.key) {
            timer->delayed_by = hidden || timer->due < loop->now ? RULE_THROTTLED : RULE_DELAYED;
            loop_expect(loop, task, due);
            loop_show(loop, task, LANE_WAIT_TIMER, due);
        }
    }
    if (hidden) {
        loop_cancel(loop, &browser->frame.task);
        browser->frame_haste = RULE_NONE;
    } else if (browser->frame_wanted) {
        browser_want_frame(browser, false);
    }
}
