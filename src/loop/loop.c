#include "loop/loop.h"

#include "loop/long_run.h"
#include "loop/threads.h"

/* Well short of where the clock, or anything worked out from it, would overflow. */
#define CLOCK_HORIZON (INT64_C(100) * 365 * 24 * 3600 * 1000 * MILLISECOND)

#define FNV_BASIS UINT32_C(2166136261)
#define FNV_PRIME UINT32_C(16777619)

enum {
    JOB_COST = 100, /* in nanoseconds: enough that a flood of microtasks makes timers late */
    TURNS_WITH_EMPTY_PHASES = 200,
};

void loop_init(struct loop *loop, const struct loop_model *model, const struct loop *given)
{
    *loop = *given;
    loop->model = model;
    loop->main = loop;
    loop->next_arrival = NEVER;
    loop->schedule = FNV_BASIS;
}

struct task *loop_first_arrival(const struct loop *loop)
{
    const struct heap_node *first = heap_first(&loop->arrivals);
    return first ? OWNER_OF(first, struct task, arrival) : NULL;
}

void loop_free(struct loop *loop)
{
    vec_free(&loop->arrivals);
    map_free(&loop->occurrences);
}

void loop_count_step(struct loop *loop)
{
    if (++loop->steps + loop->other_steps > loop->step_limit && !loop->writer->muted)
        loop->hooks->stop(loop->engine, long_run_is_starved(loop) ? RULE_STARVED : RULE_STEP_LIMIT,
                          NULL);
}

void loop_count_effort(struct loop *loop, uint64_t steps)
{
    loop->effort += steps;
}

void loop_hash_order(struct loop *loop, uint32_t number)
{
    loop->schedule = (loop->schedule ^ number) * FNV_PRIME + 1;
}

static void record(struct loop *loop, struct event *event, bool is_aside)
{
    const bool keeps_up = is_aside && loop->position_at_step == writer_own_events(loop->writer);
    event->time = loop->now;
    event->phase = loop->phase;
    event->turn = loop->turn;
    writer_event(loop->writer, event);
    if (keeps_up)
        loop->position_at_step = writer_own_events(loop->writer);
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
    else if (event.kind == EVENT_FINISH)
        loop->steps++;
    loop->hooks->before_event(loop->engine);
    if (!event.frame)
        event.frame = loop->frame;
    if (event_is_step(event.kind) && loop->hooks->before_step)
        loop->hooks->before_step(loop->engine, &event);
    record(loop, &event, event.kind == EVENT_NOTE);
    if (counts)
        loop->position_at_step = writer_own_events(loop->writer);
    if (counts && loop->model->stepped)
        loop->model->stepped(loop);
    if (event.kind == EVENT_OUTPUT && loop->model->printed)
        loop->model->printed(loop);
}

void loop_set_frame(struct loop *loop, uint32_t frame)
{
    loop->frame = frame;
}

void loop_emit_statement(struct loop *loop, struct event statement)
{
    statement.kind = EVENT_STATEMENT;
    statement.value = loop->folded;
    loop->folded = 0;
    loop_emit(loop, statement);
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

bool loop_race(struct loop *loop, enum rule race, struct position where)
{
    const uint32_t place[] = { race, where.line };
    const struct race_key key = { race, where.line,
                                  ++*map_at(&loop->main->occurrences, place, sizeof(place)) };
    const struct frame frame = { .source = where.source, .line = where.line };
    bool unusual = false;
    vec_each (const struct race_key, chosen, &loop->unusual)
        unusual |= race_key_equal(*chosen, key);
    loop_emit(loop, (struct event){ .kind = EVENT_CHOICE,
                                    .rule = race,
                                    .frame = writer_frame(loop->writer, &frame),
                                    .number = unusual,
                                    .value = race_key_pack(key) });
    return unusual;
}

void loop_rely_on(struct loop *loop, enum bound bound)
{
    loop->bounds |= bound;
}

void loop_report_bounds(struct loop *loop)
{
    const nanos work = cpu_all_work(&loop->cpu);
    const unsigned bounds =
        loop->bounds | (loop->bounds && work >= LEAST_RACED_WORK ? BOUND_CPU : 0);
    if (loop->is_searched)
        loop_emit_aside(loop, (struct event){ .kind = EVENT_BOUNDS,
                                              .number = bounds,
                                              .value = work,
                                              .entry = loop->lateness.waits });
}

void loop_finish(struct loop *loop)
{
    loop->phase = PHASE_EXIT;
}

bool loop_shows_empty_phases(const struct loop *loop)
{
    return loop->turn <= TURNS_WITH_EMPTY_PHASES;
}

static nanos first_due(const struct loop *loop)
{
    const struct task *first = loop_first_arrival(loop);
    return first ? first->arrival.key : NEVER;
}

/* Moves the waiting tasks that have fallen due. They make one step, which names the first. */
static void move_due_tasks(struct loop *loop)
{
    const struct task *first_ready = NULL;
    struct task *task;
    while ((task = loop_first_arrival(loop)) && task->arrival.key <= loop->now) {
        heap_remove(&loop->arrivals, &task->arrival);
        (task->type->arrive ? task->type->arrive : loop->model->arrive)(loop, task);
        if (!first_ready && task->label && lane_is_queue(task->lane))
            first_ready = task;
    }
    loop->next_arrival = MIN(first_due(loop), loop->thread ? loop->thread->horizon : NEVER);
    if (first_ready)
        loop_explain(loop, RULE_ARRIVAL, first_ready, 0);
}

static void check_clock_limit(struct loop *loop, nanos time)
{
    if (time > CLOCK_HORIZON)
        loop->hooks->stop(loop->engine, RULE_CLOCK_LIMIT, NULL);
}

bool loop_advance_to_arrival(struct loop *loop, nanos time)
{
    if (loop->thread)
        threads_wait(loop->thread, MAX(loop->now, MIN(time, first_due(loop))));
    const nanos until = MIN(time, first_due(loop));
    if (until == NEVER)
        return false;
    check_clock_limit(loop, until);
    loop->now = MAX(loop->now, until);
    move_due_tasks(loop);
    return true;
}

bool loop_expects_messages(struct loop *loop, const struct task *subject, nanos due)
{
    const bool expects = threads_may_wake(loop->thread, due);
    if (expects)
        loop_explain(loop, RULE_WAITS_MESSAGE, subject && subject->label ? subject : NULL, 0);
    return expects;
}

/* The clock stops at each arrival on the way, so that each is recorded at its own time. */
void loop_advance(struct loop *loop, nanos time)
{
    check_clock_limit(loop, time);
    do
        loop_advance_to_arrival(loop, time);
    while (loop->now < time || first_due(loop) <= loop->now);
}

static void hold(struct loop *loop, struct task *task)
{
    if (!task->origin.line)
        task->origin = loop->position;
    if (!task->serial)
        task->serial = ++loop->tasks;
    if (!task->loop) {
        task->loop = loop;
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
        task->entry = writer_new_entry(loop->writer);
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

/* Node serves its ports after other I/O, each in turn. */
int64_t loop_place_in_queue(const struct task *task)
{
    return task->lane == LANE_POLL && task->port ? INT64_MAX / 2 + task->port
                                                 : (int64_t)task->order;
}

void loop_queue(struct loop *loop, struct task *task, enum lane lane)
{
    heap_remove(&loop->arrivals, &task->arrival);
    queue_push(&loop->lanes[lane], task);
    task->order = ++loop->sequence;
    task->lane = lane;
    loop_show(loop, task, lane, lane_is_queue(lane) ? loop_place_in_queue(task) : NEVER);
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
        task->loop = NULL;
        if (task->type->release)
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

void loop_leave(struct loop *loop)
{
    if (--loop->depth > 0)
        return;
    loop->frame = 0;
    loop_emit(loop, (struct event){ .kind = EVENT_END, .value = loop->folded });
    loop->folded = 0;
    if (loop->hooks->after_callback)
        loop->hooks->after_callback(loop->engine);
    long_run_check_jobs(loop);
    loop_compute(loop, JOB_COST);
    loop->cpu.idle_since = loop->now;
    if (loop->model->stack_empty && !loop->in_jobs)
        loop->model->stack_empty(loop);
}

void loop_take_up(struct loop *loop, struct task *task)
{
    if (task->lane != LANE_TICK) {
        long_run_check_task(loop, task);
        cpu_before_task(loop, task);
        loop->tasks_run++;
    }
    task->loop = loop;
    loop_hash_order(loop, task->serial);
    /* What the host's own work goes on to schedule belongs to the line that started it. */
    if (task->origin.line)
        loop->position = task->origin;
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
