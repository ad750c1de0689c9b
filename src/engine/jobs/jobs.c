#include "engine/jobs/jobs.h"

struct marker {
    uint64_t position;        /* of the event that it stands before */
    struct job_origin origin; /* what queued the jobs just ahead of it */
};

enum job_state {
    JOB_NONE,
    JOB_UNNAMED,
    JOB_BEGINNING,
    JOB_NAMED,
    JOB_OURS
};

struct jobs {
    struct vm *vm;

    RUN_VEC(struct marker) markers;
    size_t first_marker;
    struct job_origin origin;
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

static JSValue run_marker(JSContext *js, int argc UNUSED, JSValueConst *argv UNUSED)
{
    struct jobs *jobs = engine_of(js)->jobs;
    jobs->state = JOB_OURS;
    jobs->marker_ran = true;
    drop_oldest_marker(jobs);
    const struct marker *next = oldest_marker(jobs);
    if (next)
        writer_release(jobs->vm->writer, next->position);
    else
        writer_resume(jobs->vm->writer);
    return JS_UNDEFINED;
}

static void mark(struct jobs *jobs)
{
    struct vm *vm = jobs->vm;
    if (!jobs->marker_ran && JS_IsJobPending(vm->runtime)) {
        JS_EnqueueJob(vm->js, run_marker, 0, NULL);
        vm_push(vm, &jobs->markers, (struct marker){ vm->writer->position, jobs->origin });
        writer_hold(vm->writer);
    }
    jobs->marker_ran = false;
}

void jobs_set_result(struct jobs *jobs, uint32_t site)
{
    const struct probe_site *at = site_at(jobs->vm, site);
    struct job_origin *origin = &jobs->origin;
    if (!at->script || at->script->package)
        return;
    const struct function *function = &at->script->outline.functions.items[at->function];
    origin->result_site = site;
    origin->adopts_result = function->is_async && !function->is_generator;
    if (origin->adopts_result && jobs->vm->follows_values)
        origin->scope = stack_scope_at(jobs->vm, site);
}

void jobs_set_origin(struct jobs *jobs, uint32_t site, uint32_t frame)
{
    const struct probe_site *at = site_at(jobs->vm, site);
    jobs->origin = (struct job_origin){ .place = { at->script, at->offset }, .frame = frame };
    if (at->rule == RULE_PLAIN_RETURN)
        jobs_set_result(jobs, site);
}

void jobs_handler_returns(struct jobs *jobs, struct place place, uint32_t label)
{
    struct job_origin *origin = &jobs->origin;
    jobs_function_returns(jobs, place);
    jobs_before_event(jobs->vm->engine);
    const struct place result = place_of_site(jobs->vm, origin->result_site);
    origin->adopts_result = place.script && result.script &&
                            place_function(result)->start == place_function(place)->start;
    origin->handler = label;
}

void jobs_function_returns(struct jobs *jobs, struct place place)
{
    if (!jobs->vm->writer->detailed || !place.script)
        return;
    const struct function *function = place_function(place);
    if (function->is_async) {
        jobs_before_event(jobs->vm->engine);
        jobs->origin = (struct job_origin){ .place = { place.script, function->start } };
    }
}

bool jobs_is_running(const struct jobs *jobs)
{
    return jobs->state != JOB_NONE;
}

bool jobs_unnamed(const struct jobs *jobs)
{
    return jobs->state == JOB_UNNAMED;
}

struct job_origin jobs_origin(const struct jobs *jobs)
{
    return marker_behind(jobs)->origin;
}

uint32_t jobs_running_label(const struct jobs *jobs)
{
    return jobs->call.label;
}

void jobs_name(struct jobs *jobs, struct job_name name)
{
    struct vm *vm = jobs->vm;
    if (!jobs_unnamed(jobs))
        return;
    jobs->call.entry = name.entry ? name.entry : writer_new_entry(vm->writer);
    jobs->call.label = name.label;
    writer_late_event(vm->writer,
                      (struct event){
                          .kind = EVENT_PLACE,
                          .lane = LANE_MICROTASK,
                          .entry = jobs->call.entry,
                          .label = name.label,
                          .frame = name.frame ? name.frame : marker_behind(jobs)->origin.frame,
                      });
    /*
     * Whatever the job has queued already belongs after its BEGIN, so no marker goes before
     * that.
     */
    jobs->state = JOB_BEGINNING;
    if (!vm->writer->muted)
        loop_enter(vm->loop, jobs->call);
    jobs->state = JOB_NAMED;
}

/* A job that starts in the user's code unannounced resumes a generator, or calls a thenable. */
void jobs_name_by_site(struct jobs *jobs, uint32_t site)
{
    if (!jobs_unnamed(jobs))
        return;
    const struct place place = place_of_site(jobs->vm, site);
    const bool resumes =
        place.script->outline.functions.items[site_at(jobs->vm, site)->function].is_async;
    const uint32_t label =
        resumes ? label_function(jobs->vm->engine->labels, WORK_AWAIT, "resume", place, true)
                : label_function(jobs->vm->engine->labels, WORK_THENABLE, "thenable", place, false);
    jobs_name(jobs, (struct job_name){ .label = label });
}

static void name_as_engine_job(struct jobs *jobs)
{
    if (jobs_unnamed(jobs))
        jobs_name(jobs, (struct job_name){ .label = label_internal(jobs->vm->engine->labels,
                                                                   WORK_ENGINE, "engine", "",
                                                                   jobs_origin(jobs).place) });
}

void jobs_name_next(struct jobs *jobs, struct job_name name)
{
    jobs->state = JOB_OURS;
    jobs->announced = name;
}

void jobs_before_event(struct engine *engine)
{
    struct jobs *jobs = engine->jobs;
    if (!jobs->vm->writer->detailed)
        return;
    name_as_engine_job(jobs);
    if (jobs->state != JOB_BEGINNING) {
        promises_scan(jobs->vm->engine->promises);
        mark(jobs);
    }
    /* Between callbacks there is no stack, and what follows is not the last statement's work. */
    if (!jobs->vm->loop->frame)
        jobs->origin.frame = 0;
}

static void execute(struct jobs *jobs)
{
    JSContext *js;
    if (JS_ExecutePendingJob(jobs->vm->runtime, &js) < 0)
        errors_handle_result(jobs->vm->engine->errors, JS_EXCEPTION);
}

/* Runs whatever is first in the engine's queue. False when that was no job of the program's. */
static bool run_first(struct jobs *jobs)
{
    jobs->state = JOB_UNNAMED;
    if (jobs->announced.label) {
        jobs_name(jobs, jobs->announced);
        jobs->announced.label = 0;
    }
    execute(jobs);
    name_as_engine_job(jobs);
    const bool real = jobs->state == JOB_NAMED;
    jobs->state = JOB_NONE;
    return real;
}

bool jobs_run_one(struct engine *engine, enum rule why, int64_t jobs_so_far)
{
    struct jobs *jobs = engine->jobs;
    struct vm *vm = engine->vm;
    jobs->call = (struct call){ .why = why, .jobs_so_far = jobs_so_far };
    if (vm->writer->detailed) {
        do {
            mark(jobs);
            assert(jobs_pending(engine) == (oldest_marker(jobs) != NULL));
            if (!jobs_pending(engine))
                return false;
            writer_release(vm->writer, marker_behind(jobs)->position);
        } while (!run_first(jobs));
    } else {
        if (!jobs_pending(engine))
            return false;
        loop_enter(vm->loop, jobs->call);
        /* A job that only announces the next is no callback, and takes no time. */
        do {
            jobs->state = JOB_NONE;
            execute(jobs);
        } while (jobs->state == JOB_OURS && jobs_pending(engine));
    }
    generators_serve(vm->engine->generators);
    loop_leave(vm->loop);
    return true;
}

/* Markers go in only behind real jobs, and come out in the same drain, so they never mislead. */
bool jobs_pending(struct engine *engine)
{
    return JS_IsJobPending(engine->vm->runtime);
}

/* argv: the function, its label, and the frame and context that queued it. */
static JSValue run_microtask(JSContext *js, int argc UNUSED, JSValueConst *argv)
{
    struct jobs *jobs = engine_of(js)->jobs;
    jobs_name(jobs,
              (struct job_name){ .label = js_uint(js, argv[1]), .frame = js_uint(js, argv[2]) });
    context_set(jobs->vm, argv[3]);
    return jobs->vm->writer->muted ? JS_UNDEFINED : JS_Call(js, argv[0], JS_UNDEFINED, 0, NULL);
}

void jobs_queue_microtask(struct jobs *jobs, JSValueConst function, uint32_t label)
{
    JSContext *js = jobs->vm->js;
    JSValueConst arguments[] = { function, JS_NewUint32(js, label),
                                 JS_NewUint32(js, stack_here(jobs->vm)), context_now(jobs->vm) };
    JS_EnqueueJob(js, run_microtask, COUNT_OF(arguments), arguments);
}

void jobs_name_the_rest(struct jobs *jobs)
{
    const struct marker *marker;
    while ((marker = oldest_marker(jobs))) {
        writer_release(jobs->vm->writer, marker->position);
        run_first(jobs);
    }
}

struct jobs *jobs_new(struct vm *vm)
{
    return vm_new(vm, struct jobs, .vm = vm);
}
