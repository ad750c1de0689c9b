#include "rig.h"

#include <string.h>

struct rig rig;

static struct {
    const struct verb *verbs;
    VEC(struct actor *) actors;
    struct actor *rejected; /* waits to be reported */
    struct writer writer;
    struct buf names;
    jmp_buf stop;
} run;

static bool run_actor(struct task *task)
{
    struct actor *actor = OWNER_OF(task, struct actor, task);
    rig_perform(actor);
    return !actor->threw;
}

static void release_actor(struct task *task)
{
    assert_false(task->running);
    assert_null(task->queue);
}

static struct actor *actor_new(const char *name, const char *body)
{
    static const struct task_type type = { .run = run_actor, .release = release_actor };
    const struct label label = { .name = writer_name(&run.writer, name) };
    struct actor *actor = mem_alloc(sizeof(*actor));
    actor->task.type = &type;
    actor->task.label = writer_label(&run.writer, &label);
    actor->body = body;
    snprintf(actor->name, sizeof(actor->name), "%s", name);
    vec_push(&run.actors, actor);
    return actor;
}

static struct actor *actor_named(const char *name)
{
    for (size_t i = run.actors.count; i-- > 0;) {
        if (str_equal(run.actors.items[i]->name, name))
            return run.actors.items[i];
    }
    return NULL;
}

static void queue_job(struct actor *actor, double number)
{
    (void)number;
    loop_queue(rig.loop, &actor->task, LANE_MICROTASK);
}

static void queue_same_job(struct actor *actor, double number)
{
    queue_job(actor_new(actor->name, actor->body), number);
}

static void reject(struct actor *actor, double number)
{
    (void)number;
    run.rejected = actor;
}

static void block(struct actor *actor, double ms)
{
    (void)actor;
    loop_spend(rig.loop, from_ms(ms));
}

static void throw_from(struct actor *actor, double number)
{
    (void)number;
    actor->threw = true;
}

static const struct verb common_verbs[] = {
    { "job", true, queue_job }, { "rejob", false, queue_same_job }, { "reject", true, reject },
    { "block", false, block },  { "throw", false, throw_from },     { 0 },
};

static const struct verb *verb_in(const struct verb *verbs, const char *name)
{
    while (verbs->name && !str_equal(verbs->name, name))
        verbs++;
    return verbs->name ? verbs : NULL;
}

static const char *skip_braces(const char *plan)
{
    int depth = 0;
    do {
        assert_true(*plan);
        depth += (*plan == '{') - (*plan == '}');
        plan++;
    } while (depth > 0);
    return plan;
}

/* Returns the rest of the plan. */
static const char *perform_verb(const char *plan)
{
    char word[RIG_NAME_BYTES];
    char name[RIG_NAME_BYTES];
    int used = 0;
    assert_int_equal(2, sscanf(plan, "%23[a-z_](%23[^,)]%n", word, name, &used));
    const double number = plan[used] == ',' ? strtod(plan + used + 1, NULL) : 0;
    plan = strchr(plan, ')') + 1;
    plan += strspn(plan, " ");

    const struct verb *verb = verb_in(run.verbs, word);
    verb = verb ? verb : verb_in(common_verbs, word);
    assert_non_null(verb);
    const bool has_body = *plan == '{';
    verb->act(verb->creates ? actor_new(name, has_body ? plan + 1 : "") : actor_named(name),
              number);
    return has_body ? skip_braces(plan) : plan;
}

void rig_perform(struct actor *actor)
{
    actor->runs++;
    for (const char *plan = actor->body; *(plan += strspn(plan, " ")) && *plan != '}';)
        plan = perform_verb(plan);
}

static bool has_jobs(struct engine *engine)
{
    (void)engine;
    return rig.loop->lanes[LANE_MICROTASK].first;
}

static bool run_job(struct engine *engine, enum rule why, int64_t jobs_so_far)
{
    if (!has_jobs(engine))
        return false;
    struct task *job = rig.loop->lanes[LANE_MICROTASK].first;
    loop_detach(rig.loop, job);
    job->lane = LANE_NONE;
    loop_retire(job);
    loop_enter(rig.loop, (struct call){ job->entry, job->label, why, jobs_so_far });
    run_actor(job);
    loop_leave(rig.loop);
    return true;
}

static bool report_rejections(struct engine *engine)
{
    (void)engine;
    struct actor *listener = run.rejected;
    if (!listener)
        return false;
    run.rejected = NULL;
    loop_call(rig.loop, &listener->task, RULE_REJECTION);
    loop_retire(&listener->task);
    return true;
}

static void before_event(struct engine *engine)
{
    (void)engine;
}

static void stop(struct engine *engine, enum rule why, const struct task *cause)
{
    (void)engine;
    rig.stopped = why;
    (void)cause;
    longjmp(run.stop, 1);
}

static void render_step(void *page, enum phase step)
{
    (void)page;
    assert_true(phase_is_rendering(step));
}

static void feed_trace(void *trace, const char *bytes, size_t count)
{
    trace_feed(trace, bytes, count);
}

static void start(enum host_kind host)
{
    static const struct loop_hooks hooks = { .run_job = run_job,
                                             .has_jobs = has_jobs,
                                             .report_rejections = report_rejections,
                                             .before_event = before_event,
                                             .stop = stop };
    static const struct page_hooks page = { .render_step = render_step };
    run.writer =
        (struct writer){ .detailed = true, .sink = feed_trace, .sink_context = &rig.trace };
    const struct loop setup = {
        .cpu.factor = 1,
        .hooks = &hooks,
        .writer = &run.writer,
        .unusual = { &rig.unusual, rig.unusual.rule != RULE_NONE },
        .step_limit = RIG_STEP_LIMIT,
    };
    if (host == HOST_BROWSER)
        browser_init(&rig.browser, &page, NULL, &setup, 60);
    else
        node_init(&rig.node, &profile_of(host)->traits, &setup);
    rig.loop = host == HOST_BROWSER ? &rig.browser.loop : &rig.node.loop;
    loop_emit(rig.loop, (struct event){ .kind = EVENT_START });
}

static void run_until_stopped(const char *plan)
{
    struct actor *script = actor_new("", plan);
    if (setjmp(run.stop))
        return;
    if (rig.loop == &rig.browser.loop) {
        browser_post(&rig.browser, &script->page_task, 0);
        browser_run(&rig.browser,
                    writer_label(&run.writer, &(struct label){ .work = WORK_RENDER }));
    } else {
        node_run_script(&rig.node, &script->task, false);
        node_run(&rig.node);
    }
}

static void end(void)
{
    loop_emit(rig.loop, (struct event){ .kind = EVENT_FINISH, .rule = rig.stopped });
    writer_flush(&run.writer);
    if (rig.loop == &rig.browser.loop)
        loop_free(rig.loop);
    else
        node_free(&rig.node.loop);
    rig.unusual = (struct race_key){ 0 };
    /* A task that the loop still holds must be one that waits. */
    vec_each (struct actor *, actor, &run.actors)
        assert_true(rig.stopped || !(*actor)->task.loop || (*actor)->task.lane != LANE_NONE);
}

static const char *name_of(const struct event *event)
{
    return trace_text(&rig.trace, trace_label(&rig.trace, event->label)->name);
}

static void assert_each_ran_from_the_head(void)
{
    const struct trace *trace = &rig.trace;
    vec_each (const struct callback, callback, &trace->callbacks) {
        const uint32_t event_index = trace->steps.items[callback->begin].event;
        const struct event *begin = &trace->events.items[event_index];
        if (!callback->placed || begin->rule == RULE_NEXT_LISTENER)
            continue;
        const enum lane lane = trace->events.items[callback->placed].lane;
        struct listing queue;
        /* A frame's callbacks are in no queue, but they too run in order. */
        if (lane == LANE_WAIT_THIS_FRAME)
            queue.count = history_list(&trace->lanes[lane], event_index - 1, queue.placed, 1);
        else
            world_list(trace, lane_groups[lane], event_index - 1, 1, &queue);
        assert_int_equal(queue.count, 1);
        assert_int_equal(trace->events.items[queue.placed[0]].entry, begin->entry);
    }
}

static const char *list_callbacks(bool timed)
{
    buf_truncate(&run.names, 0);
    for (size_t i = 1; i <= rig.trace.callbacks.count; i++) {
        const struct event *begin = trace_callback_event(&rig.trace, i);
        if (!*name_of(begin))
            continue;
        buf_printf(&run.names, "%s%s", run.names.length ? " " : "", name_of(begin));
        if (timed)
            buf_printf(&run.names, "@%d", (int)(begin->time / MILLISECOND));
    }
    return buf_text(&run.names);
}

const char *rig_run(enum host_kind host, const struct verb *verbs, const char *plan)
{
    rig_teardown(NULL);
    run.verbs = verbs;
    start(host);
    run_until_stopped(plan);
    end();
    assert_each_ran_from_the_head();
    return list_callbacks(false);
}

const char *rig_times(void)
{
    return list_callbacks(true);
}

const struct event *rig_begin(const char *name)
{
    for (size_t i = 1; i <= rig.trace.callbacks.count; i++) {
        if (str_equal(name_of(trace_callback_event(&rig.trace, i)), name))
            return trace_callback_event(&rig.trace, i);
    }
    fail_msg("%s never ran", name);
    return NULL;
}

size_t rig_count(enum event_kind kind, enum rule rule)
{
    size_t count = 0;
    vec_each (const struct event, event, &rig.trace.events)
        count += event->kind == kind && event->rule == rule;
    return count;
}

void rig_deviate(enum rule race)
{
    rig.unusual = (struct race_key){ .rule = race, .occurrence = 1 };
}

int rig_teardown(void **state)
{
    (void)state;
    vec_each (struct actor *, actor, &run.actors)
        free(*actor);
    vec_free(&run.actors);
    run.rejected = NULL;
    writer_free(&run.writer);
    buf_free(&run.names);
    trace_free(&rig.trace);
    rig.trace = (struct trace){ 0 };
    rig.stopped = RULE_NONE;
    return 0;
}
