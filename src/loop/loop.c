#include "loop/loop.h"

/* Well short of where the clock, or anything worked out from it, would overflow. */
#define CLOCK_HORIZON (INT64_C(100) * 365 * 24 * 3600 * 1000 * MILLISECOND)

#define FNV_BASIS UINT32_C(2166136261)
#define FNV_PRIME UINT32_C(16777619)

enum {
    JOB_COST = 100, /* in nanoseconds: enough that a flood of microtasks makes timers late */
    TURNS_WITH_EMPTY_PHASES = 200,
    STARVING_JOBS = 1000, /* in a row; under a low limit, as many as would fill it */
    FEWEST_STARVING_JOBS = 100,
    STEPS_PER_JOB = 8,
    JOBS_IN_A_TIMER = 2 * MILLISECOND / JOB_COST,
    FIRST_WATCH = 200, /* callbacks before it, and in it */
};

void loop_init(struct loop *loop, const struct loop_model *model, const struct loop_setup *setup)
{
    *loop = (struct loop){
        .model = model,
        .hooks = setup->hooks,
        .engine = setup->engine,
        .writer = setup->writer,
        .chooser = setup->chooser,
        .cpu.factor = setup->cpu_factor,
        .step_limit = setup->step_limit,
        .next_arrival = NEVER,
        .schedule = FNV_BASIS,
    };
}

struct task *loop_first_arrival(const struct loop *loop)
{
    const struct heap_node *first = heap_first(&loop->arrivals);
    return first ? OWNER_OF(first, struct task, arrival) : NULL;
}

void loop_free(struct loop *loop)
{
    loop->writer->muted = true;
    while (loop->arrivals.count)
        loop_cancel(loop, loop_first_arrival(loop));
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        while (loop->lanes[lane].first)
            loop_cancel(loop, loop->lanes[lane].first);
    }
    vec_free(&loop->arrivals);
    map_free(&loop->chooser.occurrences);
}

void loop_count_step(struct loop *loop)
{
    if (++loop->steps <= loop->step_limit || loop->writer->muted)
        return;
    const uint64_t many =
        CLAMP(loop->step_limit / STEPS_PER_JOB, FEWEST_STARVING_JOBS, STARVING_JOBS);
    loop->hooks->stop(loop->engine,
                      (uint64_t)loop->drained >= many ? RULE_STARVED : RULE_STEP_LIMIT);
}

void loop_add_to_schedule(struct loop *loop, uint32_t number)
{
    loop->schedule = (loop->schedule ^ number) * FNV_PRIME + 1;
}

static void record(struct loop *loop, struct event *event, bool is_aside)
{
    const bool keeps_up = is_aside && loop->position_at_step == loop->writer->position;
    event->time = loop->now;
    event->phase = loop->phase;
    event->turn = loop->turn;
    writer_event(loop->writer, event);
    if (keeps_up)
        loop->position_at_step = loop->writer->position;
}

void loop_emit_aside(struct loop *loop, struct event event)
{
    if (writer_wants(loop->writer, event.kind))
        record(loop, &event, true);
}

void loop_emit(struct loop *loop, struct event event)
{
    if (!writer_wants(loop->writer, event.kind))
        return;
    const bool counts = event_is_step(event.kind) && event.kind != EVENT_FINISH;
    if (counts)
        loop_count_step(loop);
    loop->hooks->before_event(loop->engine);
    if (!event.frame)
        event.frame = loop->frame;
    if (event_is_step(event.kind) && loop->hooks->before_step)
        loop->hooks->before_step(loop->engine, &event);
    record(loop, &event, event.kind == EVENT_NOTE);
    if (counts)
        loop->position_at_step = loop->writer->position;
    if (counts && loop->model->stepped)
        loop->model->stepped(loop);
    if (event.kind == EVENT_OUTPUT && loop->model->printed)
        loop->model->printed(loop);
}

void loop_explain(struct loop *loop, enum rule rule, const struct task *subject, nanos wait)
{
    loop_emit(loop, (struct event){
                        .kind = EVENT_LOOP,
                        .rule = rule,
                        .entry = subject ? subject->entry : 0,
                        .label = subject ? subject->label : 0,
                        .lane = (uint8_t)(subject ? subject->lane : LANE_NONE),
                        .value = wait,
                    });
}

bool loop_race(struct loop *loop, enum rule race, struct race_site site)
{
    struct race_key key = { .rule = race, .line = site.key_line };
    const struct frame where = { .source = site.position.source, .line = site.position.line };
    const bool unusual = chooser_ask(&loop->chooser, &key);
    loop_emit(loop, (struct event){ .kind = EVENT_CHOICE,
                                    .rule = race,
                                    .frame = writer_frame(loop->writer, &where),
                                    .number = unusual,
                                    .value = race_key_pack(key) });
    return unusual;
}

void loop_report_bounds(struct loop *loop)
{
    const nanos work = cpu_all_work(&loop->cpu);
    const unsigned bounds =
        loop->bounds | (loop->bounds && work >= LEAST_RACED_WORK ? BOUND_CPU : 0);
    if (!loop->writer->detailed)
        loop_emit(loop, (struct event){ .kind = EVENT_BOUNDS, .number = bounds, .value = work });
}

bool loop_shows_empty_phases(const struct loop *loop)
{
    return loop->turn <= TURNS_WITH_EMPTY_PHASES;
}

/* Tasks that arrive together make one step, which names the first of them. */
void loop_notice(struct loop *loop)
{
    const struct task *first_ready = NULL;
    struct task *task;
    while ((task = loop_first_arrival(loop)) && task->arrival.key <= loop->now) {
        heap_remove(&loop->arrivals, &task->arrival);
        loop->model->arrive(loop, task);
        if (!first_ready && task->label && lane_is_queue(task->lane))
            first_ready = task;
    }
    loop->next_arrival = task ? task->arrival.key : NEVER;
    if (first_ready)
        loop_explain(loop, RULE_ARRIVAL, first_ready, 0);
}

/* The clock stops at each arrival on the way, so that each is recorded at its own time. */
void loop_advance(struct loop *loop, nanos time)
{
    if (time > CLOCK_HORIZON)
        loop->hooks->stop(loop->engine, RULE_CLOCK_LIMIT);
    while (loop->next_arrival <= MAX(time, loop->now)) {
        loop->now = MAX(loop->now, loop->next_arrival);
        loop_notice(loop);
    }
    loop->now = MAX(time, loop->now);
}

static void count_in(struct loop *loop, struct task *task)
{
    task->loop = loop;
    task->watch = loop->watch.began;
    loop->watch.held_tasks++;
}

static void count_out(struct task *task)
{
    if (!task->loop)
        return;
    struct repeat_watch *watch = &task->loop->watch;
    watch->held_tasks--;
    watch->old_tasks -= task->watch != watch->began;
    task->loop = NULL;
}

static void hold(struct loop *loop, struct task *task)
{
    if (!task->site.key_line)
        task->site = loop->site;
    if (!task->serial)
        task->serial = ++loop->tasks;
    if (!task->loop) {
        loop->watch.is_disturbed |= loop->depth && loop->watch.last_seen != loop->callbacks;
        count_in(loop, task);
        cpu_stamp(loop, task);
    }
}

/* What schedules or cancels a task. Outside any callback, that is nobody. */
static uint32_t caller(const struct loop *loop)
{
    return loop->depth && loop->hooks->stack ? loop->hooks->stack(loop->engine) : 0;
}

void loop_show(struct loop *loop, struct task *task, enum lane lane, int64_t order)
{
    hold(loop, task);
    task->lane = lane;
    if (!task->label)
        return;
    const uint32_t frame = task->entry ? 0 : caller(loop);
    if (!task->entry)
        task->entry = ++loop->writer->entries;
    loop_emit(loop, (struct event){
                        .kind = EVENT_PLACE,
                        .entry = task->entry,
                        .label = task->label,
                        .lane = lane,
                        .frame = frame,
                        .number = lane_is_queue(lane) ? loop->model->rank(loop, task) : task->unref,
                        .value = order,
                    });
}

void loop_queue(struct loop *loop, struct task *task, enum lane lane)
{
    heap_remove(&loop->arrivals, &task->arrival);
    queue_push(&loop->lanes[lane], task);
    task->order = ++loop->sequence;
    loop_show(loop, task, lane, lane_is_queue(lane) ? (int64_t)task->order : NEVER);
}

void loop_expect(struct loop *loop, struct task *task, nanos due)
{
    hold(loop, task);
    heap_put(&loop->arrivals, &task->arrival, due, ++loop->sequence);
    loop->next_arrival = MIN(loop->next_arrival, due);
}

void loop_delay(struct loop *loop, struct task *task, enum lane lane, nanos due)
{
    queue_push(&loop->lanes[lane], task);
    loop_expect(loop, task, due);
    loop_show(loop, task, lane, due);
}

void loop_detach(struct loop *loop, struct task *task)
{
    queue_unlink(task);
    heap_remove(&loop->arrivals, &task->arrival);
}

void loop_retire(struct task *task)
{
    if (task->loop && !task->running && task->lane == LANE_NONE && !task->arrival.place) {
        count_out(task);
        task->type->release(task);
    }
}

void loop_cancel(struct loop *loop, struct task *task)
{
    loop_detach(loop, task);
    if (task->entry && task->lane != LANE_NONE)
        loop_emit(loop, (struct event){
                            .kind = EVENT_REMOVE, .entry = task->entry, .frame = caller(loop) });
    task->lane = LANE_NONE;
    loop_retire(task);
}

void loop_enter(struct loop *loop, struct call call)
{
    if (loop->depth++ > 0)
        return;
    loop->callbacks++;
    loop->callback_began = loop->sequence;
    loop->frame = 0;
    loop->drained = call.jobs_so_far;
    if (!loop->writer->detailed)
        loop_count_step(loop);
    loop_emit(loop, (struct event){ .kind = EVENT_BEGIN,
                                    .rule = call.why,
                                    .entry = call.entry,
                                    .label = call.label,
                                    .value = call.jobs_so_far });
}

static bool watch_is_over(const struct loop *loop)
{
    return loop->callbacks >= MAX(2 * loop->watch.began, FIRST_WATCH) && loop->hooks->review &&
           !loop->depth && !loop->writer->muted;
}

static void renew_watch(struct loop *loop)
{
    loop->watch.began = loop->callbacks;
    loop->watch.old_tasks = loop->watch.held_tasks;
    loop->watch.is_disturbed = false;
}

static void watch_for_starving(struct loop *loop)
{
    if (loop->drained < FIRST_WATCH || !watch_is_over(loop))
        return;
    /* A timer of 0 ms should be seen to join its queue, and wait there in vain. */
    if (loop->next_arrival < loop->now + MILLISECOND && loop->drained < JOBS_IN_A_TIMER)
        return;
    if ((uint64_t)loop->drained >= loop->callbacks - loop->watch.began)
        loop->hooks->review(loop->engine, true);
    renew_watch(loop);
}

/* Jobs that wait in the engine cannot be seen, so this waits until there are none. */
static void watch_for_repeating(struct loop *loop)
{
    const struct repeat_watch *watch = &loop->watch;
    if (!watch_is_over(loop) || loop->hooks->has_jobs(loop->engine) || loop->lanes[LANE_TICK].first)
        return;
    if (watch->began && !watch->old_tasks && !watch->is_disturbed && !watch->inputs_to_come)
        loop->hooks->review(loop->engine, false);
    renew_watch(loop);
}

void loop_leave(struct loop *loop)
{
    if (--loop->depth > 0)
        return;
    loop->frame = 0;
    loop_emit(loop, (struct event){ .kind = EVENT_END, .value = loop->folded });
    loop->folded = 0;
    if (loop->hooks->after_callback)
        loop->hooks->after_callback(loop->engine);
    watch_for_starving(loop);
    loop_compute(loop, JOB_COST);
    loop->cpu.idle_since = loop->now;
    if (loop->model->stack_empty && !loop->in_jobs)
        loop->model->stack_empty(loop);
}

void loop_take_up(struct loop *loop, struct task *task)
{
    watch_for_repeating(loop);
    if (task->lane != LANE_TICK)
        cpu_before_task(loop, task);
    loop->watch.is_disturbed |= task->lane == LANE_INPUT || task->lane == LANE_POLL;
    count_out(task);
    count_in(loop, task);
    loop_add_to_schedule(loop, task->serial);
    /* What the host's own work goes on to schedule belongs to the line that started it. */
    if (task->site.position.line)
        loop->site.position = task->site.position;
    loop_detach(loop, task);
    task->lane = LANE_NONE;
    task->running = true;
}

void loop_begin_call(struct loop *loop, struct task *task, enum rule why)
{
    const int64_t jobs_so_far = task->lane == LANE_TICK ? loop->drained + 1 : 0;
    loop_take_up(loop, task);
    loop_enter(loop, (struct call){ task->entry, task->label, why, jobs_so_far });
}

void loop_end_call(struct loop *loop, struct task *task)
{
    loop_leave(loop);
    task->running = false;
}

bool loop_call(struct loop *loop, struct task *task, enum rule why)
{
    loop_begin_call(loop, task, why);
    const bool returned = task->type->run(task);
    loop_end_call(loop, task);
    return returned;
}

bool loop_run_job(struct loop *loop, enum rule why)
{
    loop->in_jobs = true;
    const bool ran = loop->hooks->run_job(loop->engine, why, loop->drained + 1);
    loop->in_jobs = false;
    return ran;
}
