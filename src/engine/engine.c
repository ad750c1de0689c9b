#include "engine/engine.h"

#include "engine/compat/reflection.h"
#include "engine/probe_handlers.h"

static bool report_rejections(struct engine *engine)
{
    return engine->vm->host->report_rejections(engine->vm->js);
}

static void before_step(struct engine *engine, const struct event *step)
{
    values_before_step(engine->values, step);
}

static void after_callback(struct engine *engine)
{
    hot_clear_flags(engine->vm);
    budget_check_memory(engine->vm);
    if (engine->vm->loop->thread)
        shared_memory_check(engine->vm, engine->vm->loop->now);
}

static uint32_t stack(struct engine *engine)
{
    return stack_here(engine->vm);
}

static void before_switch(struct engine *engine, nanos until)
{
    shared_memory_check(engine->vm, until);
}

static void stop(struct engine *engine, enum rule why, const struct task *cause)
{
    struct vm *vm = engine->vm;
    /* As Node has it, a worker fails only if its script has begun. */
    if (why == RULE_TERMINATED)
        report_finish(vm, why, vm->loop->callbacks > 0, NULL);
    if (cause)
        report_blame_position(vm, cause->origin);
    else if (why == RULE_STARVED)
        report_blame_last_statement(vm);
    report_stop(vm, why, cause ? cause->api : NULL);
}

const struct loop_hooks engine_loop_hooks = {
    .run_job = jobs_run_one,
    .has_jobs = jobs_pending,
    .report_rejections = report_rejections,
    .before_event = jobs_before_event,
    .before_step = before_step,
    .after_callback = after_callback,
    .stack = stack,
    .before_switch = before_switch,
    .stop = stop,
};

static void after_finish(struct vm *vm)
{
    hot_clear_flags(vm);
    jobs_name_the_rest(vm->engine->jobs);
}

void engine_init(struct engine *engine, struct vm *vm, size_t stack_bytes)
{
    static const struct vm_hooks hooks = { probe_handlers_define, closures_add_gist, after_finish };
    vm->hooks = &hooks;
    vm->engine = engine;
    vm_init(vm, stack_bytes);
    engine->vm = vm;

    engine->errors = errors_new(vm);
    engine->evals = evals_new(vm);
    engine->stubs = stubs_new(vm);
    engine->guard = guard_new(vm);

    engine->inspector = inspector_new(vm);
    engine->watch = watch_new(vm);
    engine->instances = instances_new(vm);
    engine->closures = closures_new(vm);
    engine->calls = calls_new(vm);
    engine->values = values_new(vm);

    engine->labels = labels_new(vm);
    engine->rejections = rejections_new(vm);
    engine->promises = promises_new(vm);
    engine->generators = generators_new(vm);
    engine->jobs = jobs_new(vm);
    engine->reactions = reactions_new(vm);

    engine->memo = memo_new(vm);
    engine->compiler = compiler_new(vm);
}

void engine_free(struct engine *engine)
{
    evals_free(engine->evals);
    vm_free(engine->vm);
}

void engine_seal(struct engine *engine)
{
    reflection_install(engine->vm->js);
    library_keep_globals(engine->vm);
    probe_handlers_equip_library(engine->vm);
}

void engine_print(struct engine *engine, enum stream stream, const char *text, size_t bytes)
{
    if (stream == STREAM_OUT && !engine->vm->writer->muted)
        errors_refuse_foreign_wording(engine->errors, text, bytes);
    struct vm *vm = engine->vm;
    if (vm != vm->main && vm->host->print_in_worker)
        vm->host->print_in_worker(vm->js, stream, text, bytes);
    else
        report_output(vm, stream, text, bytes);
}
