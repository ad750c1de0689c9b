#include "engine/jobs/generators.h"

enum method {
    METHOD_NEXT,
    METHOD_RETURN,
    METHOD_THROW,
    METHOD_COUNT
};

struct request {
    enum method kind;
    JSValue method;
    JSValue argument;
    JSValue resolvers[2];
    uint32_t entry; /* by which it is seen to wait, or 0 */
};

struct backlog {
    JSValue generator;
    RUN_VEC(struct request) requests;
    size_t first;
    bool first_started;
};

/* A call of host.whenSettled. It owns both. */
struct settle_callback {
    JSValue promise;
    JSValue action;
};

struct generators {
    struct vm *vm;

    JSClassID class;
    /* From a generator to its last promise, or to true while it runs. */
    struct js_weak_map latest;
    RUN_VEC(struct backlog *) backlogs;
    RUN_VEC(struct settle_callback) settle_callbacks;
    bool serving;
};

static bool is_busy(struct generators *generators, JSValueConst generator)
{
    const JSValue latest = js_weak_get(generators->vm->js, &generators->latest, generator);
    const bool busy =
        JS_IsBool(latest) || JS_PromiseState(generators->vm->js, latest) == JS_PROMISE_PENDING;
    js_discard(generators->vm->js, latest);
    return busy;
}

static JSValue start(struct generators *generators, JSValueConst generator,
                     const struct request *request)
{
    JSContext *js = generators->vm->js;
    struct vm *vm = generators->vm;
    /* return() awaits its argument, as slowly as any await of the host's does. */
    SCOPED_VALUE(js, argument,
                 request->kind == METHOD_RETURN && vm->profile->traits.slow_await
                     ? promises_to_await(vm->engine->promises, request->argument)
                     : JS_DupValue(js, request->argument));
    js_weak_set(js, &generators->latest, generator, JS_TRUE);
    const JSValue promise = JS_Call(js, request->method, generator, 1, &argument);
    js_weak_set(js, &generators->latest, generator,
                JS_IsException(promise) ? JS_UNDEFINED : JS_DupValue(js, promise));
    return promise;
}

static void pass_on(struct generators *generators, struct backlog *backlog)
{
    JSContext *js = generators->vm->js;
    const struct request request = backlog->requests.items[backlog->first++];
    SCOPED_VALUE(js, promise, js_weak_get(js, &generators->latest, backlog->generator));
    SCOPED_VALUE(js, result, JS_PromiseResult(js, promise));
    const bool rejected = JS_PromiseState(js, promise) == JS_PROMISE_REJECTED;
    if (rejected)
        rejections_forget(generators->vm->engine->rejections, promise);
    js_discard(js, JS_Call(js, request.resolvers[rejected], JS_UNDEFINED, 1, &result));
    JS_FreeValue(js, request.method);
    JS_FreeValue(js, request.argument);
    JS_FreeValue(js, request.resolvers[0]);
    JS_FreeValue(js, request.resolvers[1]);
}

/* Returns whether any request is left. */
static bool serve(struct generators *generators, struct backlog *backlog)
{
    while (backlog->first < backlog->requests.count && !is_busy(generators, backlog->generator)) {
        const struct request request = backlog->requests.items[backlog->first];
        backlog->first_started = !backlog->first_started;
        if (backlog->first_started && request.entry)
            loop_emit(generators->vm->loop,
                      (struct event){ .kind = EVENT_REMOVE, .entry = request.entry });
        if (backlog->first_started)
            js_discard(generators->vm->js, start(generators, backlog->generator, &request));
        else
            pass_on(generators, backlog);
    }
    return backlog->first < backlog->requests.count;
}

static void call_settle_callbacks(struct generators *generators)
{
    JSContext *js = generators->vm->js;
    for (size_t i = generators->settle_callbacks.count; i-- > 0;) {
        const struct settle_callback settle_callback = generators->settle_callbacks.items[i];
        const JSPromiseStateEnum state = JS_PromiseState(js, settle_callback.promise);
        if (state == JS_PROMISE_PENDING)
            continue;
        generators->settle_callbacks.items[i] =
            generators->settle_callbacks.items[--generators->settle_callbacks.count];
        if (state == JS_PROMISE_REJECTED)
            rejections_forget(generators->vm->engine->rejections, settle_callback.promise);
        JSValue outcome[] = { JS_NewBool(js, state == JS_PROMISE_REJECTED),
                              JS_PromiseResult(js, settle_callback.promise) };
        js_discard(js,
                   JS_Call(js, settle_callback.action, JS_UNDEFINED, COUNT_OF(outcome), outcome));
        JS_FreeValue(js, outcome[1]);
        JS_FreeValue(js, settle_callback.action);
        JS_FreeValue(js, settle_callback.promise);
    }
}

static NATIVE(when_settled)
{
    vm_push(vm_of(js), &engine_of(js)->generators->settle_callbacks,
            (struct settle_callback){ JS_DupValue(js, argv[0]), JS_DupValue(js, argv[1]) });
    return JS_UNDEFINED;
}

void generators_serve(struct generators *generators)
{
    if (generators->serving)
        return;
    generators->serving = true;
    for (size_t i = 0; i < generators->backlogs.count;) {
        struct backlog *backlog = generators->backlogs.items[i];
        if (serve(generators, backlog)) {
            i++;
            continue;
        }
        generators->backlogs.items[i] = generators->backlogs.items[--generators->backlogs.count];
        JS_FreeValue(generators->vm->js, backlog->generator);
        arena_release(backlog->requests.items);
        arena_release(backlog);
    }
    call_settle_callbacks(generators);
    generators->serving = false;
}

static struct backlog *backlog_of(struct generators *generators, JSValueConst generator)
{
    vec_each (struct backlog *, backlog, &generators->backlogs) {
        if (JS_SameValue(generators->vm->js, (*backlog)->generator, generator))
            return *backlog;
    }
    if (!is_busy(generators, generator))
        return NULL;
    struct backlog *backlog = vm_alloc(generators->vm, sizeof(*backlog));
    backlog->generator = JS_DupValue(generators->vm->js, generator);
    vm_push(generators->vm, &generators->backlogs, backlog);
    return backlog;
}

/* People expect these two to stop a generator at once, so their wait is worth showing. */
static uint32_t show_wait(struct generators *generators, enum method method)
{
    struct vm *vm = generators->vm;
    if (method == METHOD_NEXT || !vm->writer->detailed)
        return 0;
    const char *name = method == METHOD_RETURN ? "return()" : "throw()";
    const uint32_t entry = writer_new_entry(vm->writer);
    const uint32_t frame = stack_here(vm);
    loop_emit(vm->loop,
              (struct event){ .kind = EVENT_PLACE,
                              .lane = LANE_WAIT_GENERATOR,
                              .entry = entry,
                              .label = label_internal(vm->engine->labels, WORK_EVENT, "generator",
                                                      name, stack_last_place(vm)),
                              .frame = frame,
                              .value = NEVER });
    report_note(vm, RULE_QUEUED_REQUEST, name);
    return entry;
}

static NATIVE_DATA(make_request)
{
    struct generators *generators = engine_of(js)->generators;
    if (JS_GetClassID(self) != generators->class)
        return JS_Call(js, data[0], self, argc, argv);

    struct request request = { .kind = (enum method)magic, .method = data[0], .argument = argv[0] };
    struct backlog *backlog = backlog_of(generators, self);
    if (!backlog)
        return start(generators, self, &request);
    const JSValue promise = JS_NewPromiseCapability(js, request.resolvers);
    if (!JS_IsException(promise)) {
        request.method = JS_DupValue(js, data[0]);
        request.argument = JS_DupValue(js, argv[0]);
        request.entry = show_wait(generators, request.kind);
        vm_push(generators->vm, &backlog->requests, request);
    }
    return promise;
}

struct generators *generators_new(struct vm *vm)
{
    static const char *const names[METHOD_COUNT] = { "next", "return", "throw" };
    static const char sample[] = "(async function* () {})()";
    JSContext *js = vm->js;
    struct generators *generators = vm_new(vm, struct generators, .vm = vm);
    const JSValue generator =
        JS_Eval(js, sample, strlen(sample), "loopscope:generators", JS_EVAL_TYPE_GLOBAL);
    generators->class = JS_GetClassID(generator);
    generators->latest = js_weak_map_new(js);

    SCOPED_VALUE(js, prototype, js_take_prototype(js, js_take_prototype(js, generator)));
    for (int method = 0; method < METHOD_COUNT; method++)
        js_wrap_methods(js, prototype, names[method], make_request, method);
    js_define_hidden(js, vm->natives, "whenSettled", JS_NewCFunction(js, when_settled, "", 2));
    return generators;
}
