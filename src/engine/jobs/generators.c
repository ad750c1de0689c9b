#include "engine/jobs/generators.h"

#include "engine/jobs/labels.h"
#include "engine/jobs/reactions.h"
#include "engine/jobs/rejections.h"
#include "engine/vm/stack.h"

#include <string.h>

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
    VEC(struct request) requests;
    size_t first;
    bool first_started;
};

/* A call of host.whenSettled. It owns both. */
struct follower {
    JSValue promise;
    JSValue action;
};

struct generators {
    JSClassID class;
    JSValue latest; /* a WeakMap from a generator to its last promise, or to true while it runs */
    JSValue get;
    JSValue set;
    VEC(struct backlog *) backlogs;
    VEC(struct follower) followers;
    bool serving;
};

static JSValue latest_of(struct engine *engine, JSValueConst generator)
{
    return JS_Call(engine->js, engine->generators->get, engine->generators->latest, 1, &generator);
}

static void set_latest(struct engine *engine, JSValueConst generator, JSValueConst value)
{
    JSValueConst arguments[] = { generator, value };
    js_discard(engine->js, JS_Call(engine->js, engine->generators->set, engine->generators->latest,
                                   2, arguments));
}

static bool is_busy(struct engine *engine, JSValueConst generator)
{
    const JSValue latest = latest_of(engine, generator);
    const bool busy =
        JS_IsBool(latest) || JS_PromiseState(engine->js, latest) == JS_PROMISE_PENDING;
    js_discard(engine->js, latest);
    return busy;
}

static JSValue start(struct engine *engine, JSValueConst generator, const struct request *request)
{
    /* return() awaits its argument, as slowly as any await of the host's does. */
    JSValue argument = request->kind == METHOD_RETURN && engine->profile->traits.slow_await
                           ? reactions_promise_to_await(engine, request->argument)
                           : JS_DupValue(engine->js, request->argument);
    set_latest(engine, generator, JS_TRUE);
    const JSValue promise = JS_Call(engine->js, request->method, generator, 1, &argument);
    JS_FreeValue(engine->js, argument);
    set_latest(engine, generator, JS_IsException(promise) ? JS_UNDEFINED : promise);
    return promise;
}

static void pass_on(struct engine *engine, struct backlog *backlog)
{
    JSContext *js = engine->js;
    const struct request request = backlog->requests.items[backlog->first++];
    const JSValue promise = latest_of(engine, backlog->generator);
    JSValue result = JS_PromiseResult(js, promise);
    const bool rejected = JS_PromiseState(js, promise) == JS_PROMISE_REJECTED;
    if (rejected)
        rejections_forget(engine, promise);
    js_discard(js, JS_Call(js, request.resolvers[rejected], JS_UNDEFINED, 1, &result));
    const JSValue owned[] = { promise,
                              result,
                              request.method,
                              request.argument,
                              request.resolvers[0],
                              request.resolvers[1] };
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        JS_FreeValue(js, owned[i]);
}

/* Returns whether any request is left. */
static bool serve(struct engine *engine, struct backlog *backlog)
{
    while (backlog->first < backlog->requests.count && !is_busy(engine, backlog->generator)) {
        const struct request request = backlog->requests.items[backlog->first];
        backlog->first_started = !backlog->first_started;
        if (backlog->first_started && request.entry)
            loop_emit(engine->loop, (struct event){ .kind = EVENT_REMOVE, .entry = request.entry });
        if (backlog->first_started)
            js_discard(engine->js, start(engine, backlog->generator, &request));
        else
            pass_on(engine, backlog);
    }
    return backlog->first < backlog->requests.count;
}

static void tell_followers(struct engine *engine)
{
    JSContext *js = engine->js;
    struct generators *generators = engine->generators;
    for (size_t i = generators->followers.count; i-- > 0;) {
        const struct follower follower = generators->followers.items[i];
        const JSPromiseStateEnum state = JS_PromiseState(js, follower.promise);
        if (state == JS_PROMISE_PENDING)
            continue;
        generators->followers.items[i] = generators->followers.items[--generators->followers.count];
        if (state == JS_PROMISE_REJECTED)
            rejections_forget(engine, follower.promise);
        JSValue outcome[] = { JS_NewBool(js, state == JS_PROMISE_REJECTED),
                              JS_PromiseResult(js, follower.promise) };
        js_discard(js, JS_Call(js, follower.action, JS_UNDEFINED, COUNT_OF(outcome), outcome));
        JS_FreeValue(js, outcome[1]);
        JS_FreeValue(js, follower.action);
        JS_FreeValue(js, follower.promise);
    }
}

static NATIVE(when_settled)
{
    vec_push(&engine_of(js)->generators->followers,
             (struct follower){ JS_DupValue(js, argv[0]), JS_DupValue(js, argv[1]) });
    return JS_UNDEFINED;
}

void generators_serve(struct engine *engine)
{
    struct generators *generators = engine->generators;
    if (generators->serving)
        return;
    generators->serving = true;
    for (size_t i = 0; i < generators->backlogs.count;) {
        struct backlog *backlog = generators->backlogs.items[i];
        if (serve(engine, backlog)) {
            i++;
            continue;
        }
        generators->backlogs.items[i] = generators->backlogs.items[--generators->backlogs.count];
        JS_FreeValue(engine->js, backlog->generator);
        vec_free(&backlog->requests);
        free(backlog);
    }
    tell_followers(engine);
    generators->serving = false;
}

static struct backlog *backlog_of(struct engine *engine, JSValueConst generator)
{
    struct generators *generators = engine->generators;
    vec_each (struct backlog *, backlog, &generators->backlogs) {
        if (JS_SameValue(engine->js, (*backlog)->generator, generator))
            return *backlog;
    }
    if (!is_busy(engine, generator))
        return NULL;
    struct backlog *backlog = mem_alloc(sizeof(*backlog));
    backlog->generator = JS_DupValue(engine->js, generator);
    vec_push(&generators->backlogs, backlog);
    return backlog;
}

/* People expect these two to stop a generator at once, so their wait is worth showing. */
static uint32_t show_wait(struct engine *engine, enum method method)
{
    if (method == METHOD_NEXT || !engine->writer->detailed)
        return 0;
    const char *name = method == METHOD_RETURN ? "return()" : "throw()";
    const uint32_t entry = ++engine->writer->entries;
    const uint32_t frame = stack_here(engine);
    loop_emit(engine->loop, (struct event){ .kind = EVENT_PLACE,
                                            .lane = LANE_WAIT_GENERATOR,
                                            .entry = entry,
                                            .label = label_internal(engine, WORK_EVENT, "generator",
                                                                    name, stack_last_place(engine)),
                                            .frame = frame,
                                            .value = NEVER });
    engine_note(engine, RULE_QUEUED_REQUEST, name);
    return entry;
}

static NATIVE_DATA(make_request)
{
    struct engine *engine = engine_of(js);
    if (JS_GetClassID(self) != engine->generators->class)
        return JS_Call(js, data[0], self, argc, argv);

    struct request request = { .kind = (enum method)magic, .method = data[0], .argument = argv[0] };
    struct backlog *backlog = backlog_of(engine, self);
    if (!backlog)
        return start(engine, self, &request);
    const JSValue promise = JS_NewPromiseCapability(js, request.resolvers);
    if (!JS_IsException(promise)) {
        request.method = JS_DupValue(js, data[0]);
        request.argument = JS_DupValue(js, argv[0]);
        request.entry = show_wait(engine, request.kind);
        vec_push(&backlog->requests, request);
    }
    return promise;
}

void generators_init(struct engine *engine)
{
    static const char *const names[METHOD_COUNT] = { "next", "return", "throw" };
    static const char samples[] = "[(async function* () {})(), new WeakMap()]";
    JSContext *js = engine->js;
    struct generators *generators = engine->generators = mem_alloc(sizeof(*generators));
    const JSValue pair =
        JS_Eval(js, samples, strlen(samples), "loopscope:generators", JS_EVAL_TYPE_GLOBAL);
    const JSValue generator = JS_GetPropertyUint32(js, pair, 0);
    generators->class = JS_GetClassID(generator);
    generators->latest = JS_GetPropertyUint32(js, pair, 1);
    generators->get = JS_GetPropertyStr(js, generators->latest, "get");
    generators->set = JS_GetPropertyStr(js, generators->latest, "set");

    const JSValue own_prototype = JS_GetPrototype(js, generator);
    const JSValue prototype = JS_GetPrototype(js, own_prototype);
    for (int method = 0; method < METHOD_COUNT; method++)
        js_wrap_method(js, prototype, names[method], make_request, method);
    js_define_hidden(js, engine->natives, "whenSettled", JS_NewCFunction(js, when_settled, "", 2));
    JS_FreeValue(js, prototype);
    JS_FreeValue(js, own_prototype);
    JS_FreeValue(js, generator);
    JS_FreeValue(js, pair);
}
