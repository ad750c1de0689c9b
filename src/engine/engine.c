#include "engine/engine.h"

#include "engine/compat/builtin_guard.h"
#include "engine/compat/errors.h"
#include "engine/compat/evals.h"
#include "engine/compat/reflection.h"
#include "engine/compat/stubs.h"
#include "engine/hot.h"
#include "engine/jobs/generators.h"
#include "engine/jobs/jobs.h"
#include "engine/jobs/labels.h"
#include "engine/jobs/promises.h"
#include "engine/jobs/reactions.h"
#include "engine/jobs/rejections.h"
#include "engine/memo.h"
#include "engine/probe_handlers.h"
#include "engine/values/calls.h"
#include "engine/values/closures.h"
#include "engine/values/values.h"
#include "engine/vm/budget.h"
#include "engine/vm/contexts.h"
#include "engine/vm/library.h"
#include "engine/vm/origins.h"
#include "engine/vm/scripts.h"
#include "engine/vm/stack.h"
#include "instrument/costs.h"

#include <string.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

static bool report_rejections(void *context)
{
    struct engine *engine = context;
    return engine->hooks->report_rejections(engine);
}

static uint32_t stack(void *engine)
{
    return stack_here(engine);
}

static void after_callback(void *engine)
{
    hot_clear_flags(engine);
}

/* The first statement on a line. */
static struct place place_at(const struct engine *engine, struct position line)
{
    vec_each (const struct probe_site, site, &engine->sites) {
        if (site->position.source == line.source && site->position.line == line.line)
            return (struct place){ site->script, site->offset };
    }
    return (struct place){ 0 };
}

static void stop(void *context, enum rule why, const struct task *cause)
{
    struct engine *engine = context;
    if (cause)
        engine->fault = stack_frame_at(engine, place_at(engine, cause->origin));
    else if (why == RULE_STARVED && !engine->loop->depth)
        engine->fault = stack_frame_at(engine, place_of_site(engine, engine->site));
    engine_stop(engine, why, cause ? cause->api : NULL);
}

const struct loop_hooks engine_loop_hooks = {
    .run_job = jobs_run_one,
    .has_jobs = jobs_pending,
    .report_rejections = report_rejections,
    .before_event = jobs_before_event,
    .before_step = values_before_step,
    .after_callback = after_callback,
    .stack = stack,
    .stop = stop,
};

void engine_init(struct engine *engine, const struct engine_setup *setup)
{
    *engine = (struct engine){
        .loop = setup->loop,
        .writer = setup->writer,
        .program = setup->program,
        .limits = setup->limits,
        .hooks = setup->hooks,
        .profile = setup->profile,
        .key = JS_UNINITIALIZED,
    };
    engine->runtime = budget_new_runtime(engine);
    engine->js = JS_NewContext(engine->runtime);
    JS_SetContextOpaque(engine->js, engine);
    engine->natives = JS_NewObject(engine->js);
    engine->promise = js_global(engine->js, "Promise");
    engine->concat = js_inherited(engine->js, "String", "concat");
    vec_push(&engine->sites, (struct probe_site){ 0 });

    library_init(engine);
    scripts_init(engine);
    stack_init(engine);
    labels_init(engine);
    origins_init(engine);
    contexts_init(engine);
    errors_init(engine);
    jobs_init(engine);
    reactions_init(engine);
    promises_init(engine);
    rejections_init(engine);
    generators_init(engine);
    peek_init(engine);
    watch_init(engine);
    instances_init(engine);
    closures_init(engine);
    values_init(engine);
    calls_init(engine);
    evals_init(engine);
    hot_init(engine);
    memo_init(engine);
    stand_ins_init(engine);
    shield_init(engine);
}

void engine_seal(struct engine *engine)
{
    reflection_install(engine);
    library_keep_globals(engine);
    sites_equip_library(engine, library_scope(engine));
}

bool engine_settle(struct engine *engine, JSValue result)
{
    if (!JS_IsException(result)) {
        JS_FreeValue(engine->js, result);
        return true;
    }
    const JSValue error = JS_GetException(engine->js);
    if (!engine->writer->muted) {
        errors_adopt(engine, error);
        engine->hooks->uncaught(engine, error);
    }
    JS_FreeValue(engine->js, error);
    return false;
}

void engine_print(struct engine *engine, enum stream stream, const char *text, size_t bytes)
{
    if (engine->writer->muted || !bytes)
        return;
    if (stream == STREAM_OUT)
        errors_refuse_foreign_wording(engine, text, bytes);
    loop_add_to_schedule(engine->loop, ~engine->site);
    engine->output_bytes += bytes;
    if (engine->output_bytes > engine->limits.output_mb << 20)
        engine_stop(engine, RULE_OUTPUT_LIMIT, NULL);
    if (!engine->writer->detailed)
        loop_count_step(engine->loop);
    loop_emit(engine->loop, (struct event){
                                .kind = EVENT_OUTPUT,
                                .number = stream,
                                .text = writer_text(engine->writer, text, bytes),
                                .frame = stack_here(engine),
                            });
    loop_compute(engine->loop, ++engine->prints > FREE_PRINTS ? PRINT_COST : 0);
}

/* Packages read the environment and the times of files as a matter of course. */
static bool is_routine(struct engine *engine, enum rule rule)
{
    return (rule == RULE_EMPTY_ENVIRONMENT || rule == RULE_FIXED_STATS) &&
           place_is_in_package(origins_here(engine));
}

void engine_note(struct engine *engine, enum rule rule, const char *text)
{
    if ((engine->noted[rule] && rule_is_told_once(rule)) || is_routine(engine, rule))
        return;
    engine->noted[rule] = true;
    /* These two tell only of steps that are missing. */
    if (!engine->writer->detailed && (rule == RULE_EVAL || rule == RULE_WITH))
        return;
    loop_emit(engine->loop, (struct event){
                                .kind = EVENT_NOTE,
                                .rule = rule,
                                .text = writer_name(engine->writer, text),
                                .frame = stack_exact(engine),
                            });
}

_Noreturn void engine_finish(struct engine *engine, enum rule why, int status, const char *text)
{
    /* The text is often allocated, and is in use to the end. */
    static const char *volatile kept_text;
    struct writer *writer = engine->writer;
    kept_text = text;
    if (!writer->muted) {
        loop_report_bounds(engine->loop);
        loop_emit(engine->loop,
                  (struct event){
                      .kind = EVENT_FINISH,
                      .rule = why,
                      .value = status,
                      .number = engine->loop->schedule,
                      .text = writer_name(writer, kept_text),
                      .frame = engine->fault || !engine->loop->depth ? engine->fault
                                                                     : stack_exact(engine),
                  });
        writer->muted = true;
        hot_clear_flags(engine);
        jobs_name_the_rest(engine);
    }
    writer_resume(writer);
#ifdef __SANITIZE_ADDRESS__
    __lsan_do_leak_check();
#endif
    writer_flush(writer);
    _exit(STATUS_OK);
}

_Noreturn void engine_stop(struct engine *engine, enum rule why, const char *text)
{
    if (why == RULE_NOT_MODELLED) {
        const struct place place = origins_here(engine);
        if (place_is_in_package(place))
            engine_note(engine, RULE_IN_PACKAGE, place.script->package);
    }
    engine_finish(engine, why, STATUS_STOPPED, text);
}
