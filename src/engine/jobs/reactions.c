#include "engine/jobs/reactions.h"

#include "engine/inspect/preview.h"
#include "engine/jobs/rewrites.h"

/* The built-in functions that call `then` themselves. */
enum caller {
    BY_USER,
    BY_CATCH,
    BY_FINALLY,
    BY_FINALLY_JOB,
    BY_COMBINER, /* calls it on many promises, as Promise.all does */
};

enum outcome {
    FULFILLED,
    REJECTED,
    OUTCOMES
};

/* The data of the wrapper round a handler. */
enum {
    DATA_HANDLER,
    DATA_ENTRY,
    DATA_LABEL,
    DATA_FRAME,
    DATA_CONTEXT,
    DATA_COUNT
};

struct reactions {

    JSValue then;
    enum caller caller;
    JSValueConst finally_handler; /* while the caller is BY_FINALLY */
    JSValueConst combiner;        /* while it is BY_COMBINER */
    struct place finally_place;   /* while it is BY_FINALLY_JOB */
};

struct reaction {
    uint32_t entry;
    uint32_t frame;
    uint32_t labels[OUTCOMES];
};

/* The handler of a `finally` is not given the value. */
static struct job_name name_in(struct engine *engine, const JSValue *data, JSValueConst value)
{
    const uint32_t label = (uint32_t)JS_VALUE_GET_INT(data[DATA_LABEL]);
    const bool receives =
        engine->vm->follows_values && writer_label_of(engine->vm->writer, label).api !=
                                          writer_name(engine->vm->writer, "finally");
    return (struct job_name){
        .entry = (uint32_t)JS_VALUE_GET_INT(data[DATA_ENTRY]),
        .label = label_given(engine->labels, label, receives, &value),
        .frame = (uint32_t)JS_VALUE_GET_INT(data[DATA_FRAME]),
    };
}

/* Otherwise the trace would show only the job that the rejection queues. */
static void note_throw(struct engine *engine)
{
    struct vm *vm = engine->vm;
    const JSValue error = JS_GetException(vm->js);
    SCOPED struct buf text = { 0 };
    preview_value(engine->inspector, error, &text);
    if (!writer_label_of(vm->writer, jobs_running_label(engine->jobs)).internal)
        report_note(vm, RULE_HANDLER_THREW, text.bytes);
    JS_Throw(vm->js, error);
}

static NATIVE_DATA(run_handler)
{
    struct engine *engine = engine_of(js);
    struct vm *vm = engine->vm;
    jobs_name(engine->jobs, name_in(engine, data, argv[0]));
    if (vm->writer->muted)
        return JS_UNDEFINED;
    context_set(vm, data[DATA_CONTEXT]);
    if (magic == REJECTED)
        errors_adopt(engine->errors, argv[0]);
    if (JS_IsFunction(js, data[DATA_HANDLER])) {
        const JSValue result = JS_Call(js, data[DATA_HANDLER], JS_UNDEFINED, 1, argv);
        if (vm->writer->detailed && js_is_promise(js, result))
            jobs_handler_returns(engine->jobs, place_of_function(vm, data[DATA_HANDLER]),
                                 jobs_running_label(engine->jobs));
        if (vm->writer->detailed && !vm->writer->muted && JS_IsException(result))
            note_throw(engine);
        return result;
    }
    const JSValue passed = JS_DupValue(js, argv[0]);
    return magic == REJECTED ? JS_Throw(js, passed) : passed;
}

static NATIVE_DATA(announce_await)
{
    struct engine *engine = engine_of(js);
    if (engine->vm->writer->detailed) {
        const struct job_name name = name_in(engine, data, argv[0]);
        jobs_name_next(engine->jobs, name);
        calls_resume(engine->calls,
                     instance_by_container(engine->instances,
                                           writer_label_of(engine->vm->writer, name.label).scope));
    } else {
        jobs_name_next(engine->jobs, (struct job_name){ 0 });
    }
    context_set_next(engine->vm, data[DATA_CONTEXT]);
    return JS_UNDEFINED;
}

/* The built-in `then`, unwatched. */
static JSValue call_then(struct engine *engine, JSValueConst promise, JSValueConst on_value,
                         JSValueConst on_error)
{
    JSValueConst handlers[] = { on_value, on_error };
    return JS_Call(engine->vm->js, engine->reactions->then, promise, OUTCOMES, handlers);
}

/* Calls the built-in `then` with wrappers round the handlers, and shows the reaction waiting if it
 * has to. */
static JSValue react(struct engine *engine, JSValueConst promise, struct reaction reaction,
                     JSCFunctionData *function, JSValueConst *handlers)
{
    struct vm *vm = engine->vm;
    JSContext *js = vm->js;
    if (vm->writer->detailed && JS_PromiseState(js, promise) == JS_PROMISE_PENDING) {
        const bool only_catches =
            !JS_IsFunction(js, handlers[FULFILLED]) && JS_IsFunction(js, handlers[REJECTED]);
        reaction.entry = writer_new_entry(vm->writer);
        loop_emit(vm->loop, (struct event){
                                .kind = EVENT_PLACE,
                                .lane = LANE_WAIT_PROMISE,
                                .entry = reaction.entry,
                                .label = reaction.labels[only_catches],
                                .frame = reaction.frame,
                                .value = NEVER,
                            });
        promises_note_reaction(engine->promises, promise, reaction.entry);
        reaction.frame = 0;
    }
    JSValue wrappers[OUTCOMES];
    for (int outcome = 0; outcome < OUTCOMES; outcome++) {
        JSValueConst data[DATA_COUNT] = { handlers[outcome], JS_NewUint32(js, reaction.entry),
                                          JS_NewUint32(js, reaction.labels[outcome]),
                                          JS_NewUint32(js, reaction.frame), context_now(vm) };
        wrappers[outcome] = JS_NewCFunctionData(js, function, 1, outcome, DATA_COUNT, data);
    }
    const JSValue derived = call_then(engine, promise, wrappers[FULFILLED], wrappers[REJECTED]);
    JS_FreeValue(js, wrappers[FULFILLED]);
    JS_FreeValue(js, wrappers[REJECTED]);
    return derived;
}

static uint32_t hidden_label(struct engine *engine, enum work work, const char *api,
                             struct job_origin origin)
{
    return rewrites_label_hidden_job(
        engine->vm, label_internal(engine->labels, work, api, "", origin.place), origin);
}

/* A job that starts by calling `then` is the one in which a promise adopts another. */
static uint32_t name_adoption(struct engine *engine)
{
    const struct job_origin origin = rewrites_adopter(jobs_origin(engine->jobs));
    jobs_name(engine->jobs,
              (struct job_name){ .label = hidden_label(engine, WORK_ADOPT, "adopt", origin) });
    return hidden_label(engine, WORK_FOLLOW, "settle", origin);
}

/* The label for both outcomes of a `then` that a built-in called, or 0 for the user's own. */
static uint32_t built_in_label(struct engine *engine, enum caller caller, JSValueConst on_value)
{
    if (jobs_unnamed(engine->jobs))
        return name_adoption(engine);
    if (caller == BY_FINALLY)
        return label_callback(engine->labels, WORK_REACTION, "finally",
                              engine->reactions->finally_handler);
    if (caller == BY_FINALLY_JOB)
        return hidden_label(engine, WORK_FINALLY, "finally",
                            (struct job_origin){ .place = engine->reactions->finally_place,
                                                 .handler = jobs_running_label(engine->jobs) });
    if (caller != BY_COMBINER || place_of_function(engine->vm, on_value).script)
        return 0;
    SCOPED char *name = js_string_property(engine->vm->js, engine->reactions->combiner, "name");
    SCOPED char *api = str_format("Promise.%s", name);
    return label_internal(engine->labels, WORK_COMBINE, api, "", stack_last_place(engine->vm));
}

/* The promises that the library chains for its own work are none of the program's. */
static bool is_librarys(struct vm *vm, JSValueConst handler)
{
    return JS_IsFunction(vm->js, handler) && function_is_in_library(vm, handler) &&
           library_caller(vm) != CALLER_PROGRAM;
}

static const char *link_origin(enum caller caller)
{
    return caller == BY_FINALLY ? ".finally()" : caller == BY_CATCH ? ".catch()" : ".then()";
}

static void label_handlers(struct engine *engine, enum caller caller, JSValueConst *handlers,
                           uint32_t shared, struct reaction *reaction)
{
    const char *api = caller == BY_CATCH ? "catch" : "then";
    for (int outcome = 0; outcome < OUTCOMES; outcome++) {
        if (shared)
            reaction->labels[outcome] = shared;
        else if (JS_IsFunction(engine->vm->js, handlers[outcome]))
            reaction->labels[outcome] =
                label_callback(engine->labels, WORK_REACTION, api, handlers[outcome]);
        else
            reaction->labels[outcome] =
                label_internal(engine->labels, WORK_PASS, api, "", stack_last_place(engine->vm));
    }
}

static JSValue watched_then(struct engine *engine, JSValueConst promise, JSValueConst *handlers)
{
    struct vm *vm = engine->vm;
    const enum caller caller = engine->reactions->caller;
    if (caller != BY_COMBINER)
        engine->reactions->caller = BY_USER;
    struct reaction reaction = { .frame = jobs_unnamed(engine->jobs) ? 0 : stack_here(vm) };
    const struct place here = stack_last_place(vm);
    const uint32_t shared = built_in_label(engine, caller, handlers[FULFILLED]);
    label_handlers(engine, caller, handlers, shared, &reaction);
    const bool is_users =
        !place_is_in_package(here) && (shared || !is_librarys(vm, handlers[FULFILLED]));
    if (is_users)
        promises_see(engine->promises, promise, "promise");
    const bool is_link = is_users && (!shared || caller == BY_FINALLY);
    const uint32_t chain = is_link ? promises_continue_chain(engine->promises, promise) : 0;
    for (int outcome = 0; outcome < OUTCOMES && is_link; outcome++)
        reaction.labels[outcome] =
            rewrites_label_handler(vm, reaction.labels[outcome], chain, caller == BY_FINALLY);
    calls_react(engine->calls, promise);
    const JSValue derived = react(engine, promise, reaction, run_handler, handlers);
    if (is_link) {
        promises_see_link(engine->promises, derived, link_origin(caller), promise, chain);
        steps_link(vm, here, reaction.frame);
    }
    return derived;
}

static NATIVE_DATA(promise_then)
{
    struct engine *engine = engine_of(js);
    if (engine->vm->writer->detailed && js_is_promise(js, self))
        return watched_then(engine, self, argv);
    if (!JS_IsUndefined(context_now(engine->vm)) && js_is_promise(js, self))
        return react(engine, self, (struct reaction){ 0 }, run_handler, argv);
    if (!JS_IsFunction(js, argv[REJECTED]))
        return JS_Call(js, data[0], self, OUTCOMES, argv);

    /* Even with no trace to write, the engine's errors must read as V8's when they are caught. */
    JSValueConst handler[DATA_COUNT] = { argv[REJECTED], JS_NewInt32(js, 0), JS_NewInt32(js, 0),
                                         JS_NewInt32(js, 0), JS_UNDEFINED };
    SCOPED_VALUE(js, wrapper,
                 JS_NewCFunctionData(js, run_handler, 1, REJECTED, DATA_COUNT, handler));
    return call_then(engine, self, argv[FULFILLED], wrapper);
}

static NATIVE_DATA(call_as)
{
    struct reactions *reactions = engine_of(js)->reactions;
    const struct reactions outer = *reactions;
    reactions->caller = (enum caller)magic;
    reactions->combiner = data[0];
    const JSValue result = JS_Call(js, data[0], self, argc, argv);
    reactions->caller = outer.caller;
    reactions->combiner = outer.combiner;
    return result;
}

/* The job of a `finally` calls its handler, then `then` on what that returned. */
static NATIVE_DATA(run_finally_handler)
{
    struct engine *engine = engine_of(js);
    const JSValue result = JS_Call(js, data[0], JS_UNDEFINED, 0, NULL);
    if (!JS_IsException(result)) {
        engine->reactions->caller = BY_FINALLY_JOB;
        engine->reactions->finally_place = place_of_function(engine->vm, data[0]);
    }
    return result;
}

static NATIVE_DATA(promise_finally)
{
    if (!JS_IsFunction(js, argv[0]))
        return JS_Call(js, data[0], self, argc, argv);
    engine_of(js)->reactions->finally_handler = argv[0];
    SCOPED_VALUE(js, handler, JS_NewCFunctionData(js, run_finally_handler, 0, 0, 1, argv));
    return call_as(js, self, 1, &handler, BY_FINALLY, data);
}

/* argv: the context of the job after this one. */
static JSValue run_context_job(JSContext *js, int argc UNUSED, JSValueConst *argv)
{
    jobs_name_next(engine_of(js)->jobs, (struct job_name){ 0 });
    context_set_next(vm_of(js), argv[0]);
    return JS_UNDEFINED;
}

static NATIVE_DATA(announce_context)
{
    return run_context_job(js, 1, data);
}

/* The job that calls a thenable's `then` has the context of the `await`. */
static JSValue promise_in_context(struct engine *engine, JSValueConst value)
{
    JSValueConst context = context_now(engine->vm);
    if (!JS_IsUndefined(context) && JS_IsObject(value) && !js_is_promise(engine->vm->js, value))
        JS_EnqueueJob(engine->vm->js, run_context_job, 1, &context);
    return promises_to_await(engine->promises, value);
}

/* Code that is in no file has no names to give its jobs, and only keeps its context. */
static JSValue await_unseen(struct engine *engine, JSValueConst value)
{
    JSContext *js = engine->vm->js;
    JSValueConst context = context_now(engine->vm);
    if (JS_IsUndefined(context))
        return JS_DupValue(js, value);
    SCOPED_VALUE(js, announce, JS_NewCFunctionData(js, announce_context, 0, 0, 1, &context));
    const JSValue promise = promise_in_context(engine, value);
    if (!JS_IsException(promise))
        js_discard(js, call_then(engine, promise, announce, announce));
    return promise;
}

/* `await` does not call `then`. A reaction attached just before its own runs just before it. */
JSValue reactions_await(struct engine *engine, uint32_t site, JSValueConst value, const char *api)
{
    struct vm *vm = engine->vm;
    JSContext *js = vm->js;
    if (!site)
        return await_unseen(engine, value);
    if (!vm->writer->detailed && JS_IsUndefined(context_now(vm)))
        return vm->profile->traits.slow_await ? promises_to_await(engine->promises, value)
                                              : JS_DupValue(js, value);
    jobs_name_by_site(engine->jobs, site);
    const uint32_t frame = stack_here(vm);
    if (str_equal(api, "await"))
        steps_await(vm, site, frame);
    if (vm->writer->detailed && vm->profile->traits.slow_await) {
        jobs_before_event(engine);
        jobs_set_result(engine->jobs, site);
    }
    const JSValue promise = promise_in_context(engine, value);
    if (JS_IsException(promise))
        return promise;
    const struct place place = place_of_site(vm, site);
    const uint32_t scope = vm->follows_values ? stack_scope_at(vm, site) : 0;
    struct reaction reaction = { .frame = frame };
    for (int outcome = 0; outcome < OUTCOMES; outcome++) {
        const enum work work = outcome == FULFILLED ? WORK_AWAIT : WORK_AWAIT_THROW;
        const uint32_t label = label_function(engine->labels, work, api, place, true);
        reaction.labels[outcome] =
            label_in_scope(engine->labels, rewrites_label_await(vm, label, site), scope);
    }
    calls_await(engine->calls, instance_by_container(engine->instances, scope), site, promise);
    promises_see_at(engine->promises, promise, site);
    jobs_function_returns(engine->jobs, place);
    /* From here on nothing may mark the queue, or it would part the announcement from its job. */
    JSValueConst none[] = { JS_UNDEFINED, JS_UNDEFINED };
    js_discard(js, react(engine, promise, reaction, announce_await, none));
    return promise;
}

/* host.react(value, onValue, onError): the standard's PromiseResolve and PerformPromiseThen. */
static NATIVE(library_react)
{
    struct engine *engine = engine_of(js);
    SCOPED_VALUE(js, promise, promises_to_await(engine->promises, argv[0]));
    return JS_IsException(promise)
               ? promise
               : promise_then(js, promise, OUTCOMES, argv + 1, 0, &engine->reactions->then);
}

struct reactions *reactions_new(struct vm *vm)
{
    JSContext *js = vm->js;
    struct reactions *reactions =
        vm_new(vm, struct reactions, .then = js_global(js, "Promise.prototype.then"));
    js_wrap(js, "Promise.prototype", "then", promise_then, 0);
    js_define_hidden(js, vm->natives, "react", JS_NewCFunction(js, library_react, "", 3));
    if (vm->writer->detailed) {
        js_wrap(js, "Promise.prototype", "catch", call_as, BY_CATCH);
        js_wrap(js, "Promise.prototype", "finally", promise_finally, 0);
        js_wrap(js, "Promise", "all allSettled any race", call_as, BY_COMBINER);
    }
    return reactions;
}
