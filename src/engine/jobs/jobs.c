#include "engine/jobs/jobs.h"

#include "engine/jobs/generators.h"
#include "engine/jobs/labels.h"
#include "engine/jobs/promises.h"
#include "engine/vm/contexts.h"
#include "engine/vm/scripts.h"
#include "engine/vm/stack.h"

#include <assert.h>
#include <string.h>

struct marker {
    uint64_t position;  /* of the event that it stands before */
    struct actor actor; /* what queued the jobs just ahead of it */
};

enum job_state {
    JOB_NONE,
    JOB_UNNAMED,
    JOB_BEGINNING,
    JOB_NAMED,
    JOB_OURS
};

struct jobs {
    VEC(struct marker) markers;
    size_t first_marker;
    struct actor actor;
    bool marker_ran; /* last, so nothing new is in the queue; marking again would never end */
    enum job_state state;
    struct call call;
    struct job_name announced; /* of the next job, when its label is set */
};

static const struct marker *oldest_marker(const struct jobs *jobs)
{
    return jobs->first_marker < jobs->markers.count ? &jobs->markers.items[jobs->first_marker]
                                                    : NULL;
}

/* Every job in the engine's queue has a marker behind it by the time that it runs. */
static const struct marker *marker_behind(const struct jobs *jobs)
{
    assert(oldest_marker(jobs));
    return oldest_marker(jobs);
}

static void drop_oldest_marker(struct jobs *jobs)
{
    assert(oldest_marker(jobs));
    const size_t left = jobs->markers.count - ++jobs->first_marker;
    if (jobs->first_marker > left) {
        memmove(jobs->markers.items, jobs->markers.items + jobs->first_marker,
                left * sizeof(struct marker));
        jobs->markers.count = left;
        jobs->first_marker = 0;
    }
}

static JSValue run_marker(JSContext *js, int argc, JSValueConst *argv)
{
    (void)argc;
    (void)argv;
    struct engine *engine = engine_of(js);
    engine->jobs->state = JOB_OURS;
    engine->jobs->marker_ran = true;
    drop_oldest_marker(engine->jobs);
    const struct marker *next = oldest_marker(engine->jobs);
    if (next)
        writer_release(engine->writer, next->position);
    else
        writer_resume(engine->writer);
    return JS_UNDEFINED;
}

static void mark(struct engine *engine)
{
    struct jobs *jobs = engine->jobs;
    if (!jobs->marker_ran && JS_IsJobPending(engine->runtime)) {
        JS_EnqueueJob(engine->js, run_marker, 0, NULL);
        vec_push(&jobs->markers, (struct marker){ engine->writer->position, jobs->actor });
        writer_hold(engine->writer);
    }
    jobs->marker_ran = false;
}

void jobs_set_result(struct engine *engine, uint32_t site)
{
    const struct probe_site *at = &engine->sites.items[site];
    struct actor *actor = &engine->jobs->actor;
    if (!at->script || at->script->package)
        return;
    const struct function *function = &at->script->outline.functions.items[at->function];
    actor->result_site = site;
    actor->adopts_result = function->is_async && !function->is_generator;
    if (actor->adopts_result && engine->follows_values)
        actor->scope = stack_scope_at(engine, site);
}

void jobs_set_actor(struct engine *engine, uint32_t site, uint32_t frame)
{
    const struct probe_site *at = &engine->sites.items[site];
    engine->jobs->actor = (struct actor){ .place = { at->script, at->offset }, .frame = frame };
    if (at->rule == RULE_PLAIN_RETURN)
        jobs_set_result(engine, site);
}

void jobs_handler_returns(struct engine *engine, struct place place, uint32_t label)
{
    struct actor *actor = &engine->jobs->actor;
    jobs_function_returns(engine, place);
    jobs_before_event(engine);
    const struct place result = place_of_site(engine, actor->result_site);
    actor->adopts_result = place.script && result.script &&
                           place_function(result)->start == place_function(place)->start;
    actor->handler = label;
}

void jobs_function_returns(struct engine *engine, struct place place)
{
    if (!engine->writer->detailed || !place.script)
        return;
    const struct function *function = place_function(place);
    if (function->is_async) {
        jobs_before_event(engine);
        engine->jobs->actor = (struct actor){ .place = { place.script, function->start } };
    }
}

bool jobs_unnamed(const struct engine *engine)
{
    return engine->jobs->state == JOB_UNNAMED;
}

struct actor jobs_origin(const struct engine *engine)
{
    return marker_behind(engine->jobs)->actor;
}

uint32_t jobs_running_label(const struct engine *engine)
{
    return engine->jobs->call.label;
}

void jobs_name(struct engine *engine, struct job_name name)
{
    struct jobs *jobs = engine->jobs;
    if (!jobs_unnamed(engine))
        return;
    jobs->call.entry = name.entry ? name.entry : ++engine->writer->entries;
    jobs->call.label = name.label;
    writer_late_event(engine->writer,
                      (struct event){
                          .kind = EVENT_PLACE,
                          .lane = LANE_MICROTASK,
                          .entry = jobs->call.entry,
                          .label = name.label,
                          .frame = name.frame ? name.frame : marker_behind(jobs)->actor.frame,
                      });
    /*
     * Whatever the job has queued already belongs after its BEGIN, so no marker goes before
     * that.
     */
    jobs->state = JOB_BEGINNING;
    if (!engine->writer->muted)
        loop_enter(engine->loop, jobs->call);
    jobs->state = JOB_NAMED;
}

/* A job that starts in the user's code unannounced resumes a generator, or calls a thenable. */
void jobs_name_by_site(struct engine *engine, uint32_t site)
{
    if (!jobs_unnamed(engine))
        return;
    const struct place place = place_of_site(engine, site);
    const bool resumes =
        place.script->outline.functions.items[engine->sites.items[site].function].is_async;
    const uint32_t label = resumes
                               ? label_function(engine, WORK_AWAIT, "resume", place, true)
                               : label_function(engine, WORK_THENABLE, "thenable", place, false);
    jobs_name(engine, (struct job_name){ .label = label });
}

static void name_as_engine_job(struct engine *engine)
{
    if (jobs_unnamed(engine))
        jobs_name(engine,
                  (struct job_name){ .label = label_internal(engine, WORK_ENGINE, "engine", "",
                                                             jobs_origin(engine).place) });
}

void jobs_name_next(struct engine *engine, struct job_name name)
{
    engine->jobs->state = JOB_OURS;
    engine->jobs->announced = name;
}

void jobs_before_event(void *context)
{
    struct engine *engine = context;
    if (!engine->writer->detailed)
        return;
    name_as_engine_job(engine);
    if (engine->jobs->state != JOB_BEGINNING) {
        promises_look(engine);
        mark(engine);
    }
    /* Between callbacks there is no stack, and what follows is not the last statement's work. */
    if (!engine->loop->frame)
        engine->jobs->actor.frame = 0;
}

static void execute(struct engine *engine)
{
    JSContext *js;
    if (JS_ExecutePendingJob(engine->runtime, &js) < 0)
        engine_settle(engine, JS_EXCEPTION);
}

/* Runs whatever is first in the engine's queue. False when that was no job of the program's. */
static bool run_first(struct engine *engine)
{
    struct jobs *jobs = engine->jobs;
    jobs->state = JOB_UNNAMED;
    if (jobs->announced.label) {
        jobs_name(engine, jobs->announced);
        jobs->announced.label = 0;
    }
    execute(engine);
    name_as_engine_job(engine);
    const bool real = jobs->state == JOB_NAMED;
    jobs->state = JOB_NONE;
    return real;
}

bool jobs_run_one(void *context, enum rule why, int64_t jobs_so_far)
{
    struct engine *engine = context;
    engine->jobs->call = (struct call){ .why = why, .jobs_so_far = jobs_so_far };
    if (engine->writer->detailed) {
        do {
            mark(engine);
            assert(jobs_pending(engine) == (oldest_marker(engine->jobs) != NULL));
            if (!jobs_pending(engine))
                return false;
            writer_release(engine->writer, marker_behind(engine->jobs)->position);
        } while (!run_first(engine));
    } else {
        if (!jobs_pending(engine))
            return false;
        loop_enter(engine->loop, engine->jobs->call);
        execute(engine);
    }
    generators_serve(engine);
    loop_leave(engine->loop);
    return true;
}

/* Markers go in only behind real jobs, and come out in the same drain, so they never mislead. */
bool jobs_pending(void *context)
{
    const struct engine *engine = context;
    return JS_IsJobPending(engine->runtime);
}

/* argv: the function, its label, and the frame and context that queued it. */
static JSValue run_microtask(JSContext *js, int argc, JSValueConst *argv)
{
    (void)argc;
    struct engine *engine = engine_of(js);
    jobs_name(engine,
              (struct job_name){ .label = js_uint(js, argv[1]), .frame = js_uint(js, argv[2]) });
    context_set(engine, argv[3]);
    return engine->writer->muted ? JS_UNDEFINED : JS_Call(js, argv[0], JS_UNDEFINED, 0, NULL);
}

void jobs_queue_microtask(struct engine *engine, JSValueConst function, uint32_t label)
{
    JSContext *js = engine->js;
    JSValueConst arguments[] = { function, JS_NewUint32(js, label),
                                 JS_NewUint32(js, stack_here(engine)), context_now(engine) };
    JS_EnqueueJob(js, run_microtask, COUNT_OF(arguments), arguments);
}

void jobs_name_the_rest(struct engine *engine)
{
    const struct marker *marker;
    while ((marker = oldest_marker(engine->jobs))) {
        writer_release(engine->writer, marker->position);
        run_first(engine);
    }
}

void jobs_init(struct engine *engine)
{
    engine->jobs = mem_alloc(sizeof(*engine->jobs));
}
