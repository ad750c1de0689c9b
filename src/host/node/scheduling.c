/* What scripts call to give Node's loop work: timers, immediates, ticks, and the library's I/O. */
#include "host/common/callback.h"
#include "host/node/node_host.h"
#include "loop/jitter.h"

#include <math.h>

/* Its object owns it. While the loop holds it, it keeps that object alive. */
struct script_task {
    struct node_timer timer;
    struct node_host *host;
    struct kept_call call;
    JSValue context; /* that of the code that set it up */
    JSValue object;  /* undefined for work that scripts get no handle on */
    bool is_timer;
    uint32_t id;
};

static struct script_task *script_task_of(struct task *task)
{
    return OWNER_OF(task, struct script_task, timer.task);
}

static void destroy(JSRuntime *runtime, struct script_task *task)
{
    kept_call_free(runtime, &task->call);
    JS_FreeValueRT(runtime, task->context);
    arena_release(task);
}

static bool run(struct task *task)
{
    struct script_task *own = script_task_of(task);
    context_set(&own->host->host.vm, own->context);
    own->host->running_timer = own->is_timer ? &own->timer : NULL;
    const bool returned = kept_call_run(&own->host->host.engine, &own->call, own->object);
    own->host->running_timer = NULL;
    return returned;
}

static void release(struct task *task)
{
    struct script_task *own = script_task_of(task);
    struct vm *vm = &own->host->host.vm;
    if (own->id) {
        const JSAtom id = JS_NewAtomUInt32(vm->js, own->id);
        JS_DeleteProperty(vm->js, own->host->timers_by_id, id, 0);
        JS_FreeAtom(vm->js, id);
    }
    if (JS_IsUndefined(own->object))
        destroy(vm->runtime, own);
    else
        JS_FreeValue(vm->js, own->object);
}

static void finalize(JSRuntime *runtime, JSValue object)
{
    destroy(runtime, JS_GetOpaque(object, JS_GetClassID(object)));
}

static void mark(JSRuntime *runtime, JSValueConst object, JS_MarkFunc *mark_value)
{
    const struct script_task *task = JS_GetOpaque(object, JS_GetClassID(object));
    kept_call_mark(runtime, &task->call, mark_value);
    JS_MarkValue(runtime, task->context, mark_value);
}

static struct script_task *new_task(JSContext *js, uint32_t label, JSValueConst function, int count,
                                    JSValueConst *arguments)
{
    static const struct task_type type = { .run = run, .release = release };
    struct script_task *task = vm_alloc(vm_of(js), sizeof(*task));
    task->timer.task.type = &type;
    task->timer.task.label = label_given(engine_of(js)->labels, label, count, arguments);
    task->host = node_host_of(js);
    task->call = kept_call_new(js, function, count, arguments);
    task->context = JS_DupValue(js, context_now(vm_of(js)));
    task->object = JS_UNDEFINED;
    return task;
}

/* Returns a second reference, for the caller; the first is the loop's. */
static JSValue give_object(JSContext *js, struct script_task *task, JSValueConst prototype)
{
    task->object = JS_NewObjectProtoClass(js, prototype, task->host->task_class);
    JS_SetOpaque(task->object, task);
    return JS_DupValue(js, task->object);
}

static struct script_task *task_in(JSContext *js, JSValueConst object)
{
    return JS_GetOpaque(object, node_host_of(js)->task_class);
}

static JSValue reject_callback(JSContext *js, JSValueConst *argv)
{
    return library_call(vm_of(js), "common/errors", "rejectCallback", 1, argv);
}

static NATIVE_MAGIC(set_timer)
{
    double delay = 0;
    if (!JS_IsFunction(js, argv[0]))
        return reject_callback(js, argv);
    if (argc > 1 && JS_ToFloat64(js, &delay, argv[1]) < 0)
        return JS_EXCEPTION;
    const bool given = argc > 1 && !JS_IsUndefined(argv[1]);
    if (given && !(delay >= 0 && delay <= INT32_MAX)) {
        JSValue number = JS_NewFloat64(js, delay);
        js_discard(js, library_call(vm_of(js), "node/warnings", "warnOfDelay", 1, &number));
    }
    const char *api = magic ? "setInterval" : "setTimeout";
    const uint32_t label = label_callback(engine_of(js)->labels, WORK_TIMER, api, argv[0]);
    struct script_task *task = new_task(js, label, argv[0], argc - 2, argv + 2);
    task->is_timer = true;
    task->timer.task.api = api;
    task->timer.task.repeats = magic;
    task->timer.delay_ms = delay >= 1 && delay <= INT32_MAX ? delay : 1;
    const JSValue object = give_object(js, task, task->host->timeout_prototype);
    node_timer_start(&task->host->node, &task->timer);
    return object;
}

static NATIVE(clear_timer)
{
    struct node_host *host = node_host_of(js);
    const bool by_id = JS_IsNumber(argv[0]) || JS_IsString(argv[0]);
    SCOPED_VALUE(js, object,
                 by_id ? JS_GetPropertyUint32(js, host->timers_by_id, js_uint(js, argv[0]))
                       : JS_DupValue(js, argv[0]));
    struct script_task *task = task_in(js, object);
    if (task && task->is_timer)
        node_timer_clear(&host->node, &task->timer);
    return JS_UNDEFINED;
}

static NATIVE(do_nothing)
{
    return JS_UNDEFINED;
}

void node_queue_own_immediate(struct node_host *host, const char *name)
{
    struct engine *engine = &host->host.engine;
    const uint32_t label =
        label_internal(engine->labels, WORK_IMMEDIATE, "setImmediate", name, (struct place){ 0 });
    SCOPED_VALUE(engine->vm->js, function, JS_NewCFunction(engine->vm->js, do_nothing, name, 0));
    node_set_immediate(&host->node,
                       &new_task(engine->vm->js, label, function, 0, NULL)->timer.task);
}

static NATIVE(set_immediate)
{
    if (!JS_IsFunction(js, argv[0]))
        return reject_callback(js, argv);
    const uint32_t label =
        label_callback(engine_of(js)->labels, WORK_IMMEDIATE, "setImmediate", argv[0]);
    struct script_task *task = new_task(js, label, argv[0], argc - 1, argv + 1);
    const JSValue object = give_object(js, task, task->host->immediate_prototype);
    task->timer.task.api = "setImmediate";
    node_set_immediate(&task->host->node, &task->timer.task);
    return object;
}

static NATIVE(clear_immediate)
{
    struct script_task *task = task_in(js, argv[0]);
    if (task && !task->is_timer)
        node_cancel(&task->host->node, &task->timer.task);
    return JS_UNDEFINED;
}

static NATIVE(next_tick)
{
    if (!JS_IsFunction(js, argv[0]))
        return reject_callback(js, argv);
    const uint32_t label = label_callback(engine_of(js)->labels, WORK_TICK, "nextTick", argv[0]);
    if (!node_host_of(js)->exiting)
        node_next_tick(&node_host_of(js)->node,
                       &new_task(js, label, argv[0], argc - 1, argv + 1)->timer.task);
    return JS_UNDEFINED;
}

static NATIVE_MAGIC(set_ref)
{
    struct script_task *task = task_in(js, self);
    if (task && task->is_timer)
        node_timer_set_ref(&task->host->node, &task->timer, magic);
    else if (task)
        node_set_ref(&task->host->node, &task->timer.task, magic);
    return JS_DupValue(js, self);
}

static NATIVE(has_ref)
{
    const struct script_task *task = task_in(js, self);
    return JS_NewBool(js, task && !task->timer.task.unref &&
                              (task->is_timer || task->timer.task.lane != LANE_NONE));
}

/* Not public, but examples read both. */
static JSValue is_destroyed(JSContext *js, JSValueConst self)
{
    const struct script_task *task = task_in(js, self);
    return JS_NewBool(js, task && (task->timer.cleared || !task->timer.task.loop));
}

static JSValue idle_timeout(JSContext *js, JSValueConst self)
{
    const struct script_task *task = task_in(js, self);
    return JS_NewFloat64(js, task && !task->timer.cleared ? task->timer.delay_ms : -1);
}

static JSValue refuse_to_set(JSContext *js, JSValueConst self UNUSED, JSValueConst value UNUSED)
{
    report_stop(vm_of(js), RULE_NOT_MODELLED, "changing a timer's private state");
}

static NATIVE(refresh)
{
    struct script_task *task = task_in(js, self);
    if (task && task->is_timer && !task->timer.cleared) {
        if (!task->timer.task.loop)
            JS_DupValue(js, task->object);
        if (task->id)
            JS_SetPropertyUint32(js, task->host->timers_by_id, task->id, JS_DupValue(js, self));
        node_timer_start(&task->host->node, &task->timer);
    }
    return JS_DupValue(js, self);
}

static NATIVE(close_timer)
{
    clear_timer(js, JS_UNDEFINED, 1, &self);
    return JS_DupValue(js, self);
}

static NATIVE(timer_id)
{
    struct script_task *task = task_in(js, self);
    if (task && !task->id) {
        task->id = ++task->host->timer_ids;
        JS_SetPropertyUint32(js, task->host->timers_by_id, task->id, JS_DupValue(js, self));
    }
    return JS_NewUint32(js, task ? task->id : 0);
}

/* libuv reads UV_THREADPOOL_SIZE when the pool is first used, so a program can set it. */
static void start_pool(struct node_host *host)
{
    struct vm *vm = &host->host.vm;
    const bool may_be_set =
        host->host.scenario->environment.count || library_is_loaded(vm, "node/process");
    if (!host->pool_started && may_be_set) {
        const uint32_t size =
            js_uint(vm->js, library_call(vm, "node/process", "poolSize", 0, NULL));
        if (size)
            node_set_pool_size(&host->node, size);
    }
    host->pool_started = true;
}

/* (label, function) */
static NATIVE_MAGIC(join_poll)
{
    struct task *task = &new_task(js, js_uint(js, argv[0]), argv[1], 0, NULL)->timer.task;
    (magic ? node_resume_after_drain : node_join_poll)(&node_host_of(js)->node, task);
    return JS_UNDEFINED;
}

static NATIVE(turn)
{
    return JS_NewFloat64(js, (double)vm_of(js)->loop->turn);
}

static NATIVE(lateness)
{
    return JS_NewInt64(js, jitter_io(vm_of(js)->loop, NULL, 0) / MILLISECOND);
}

/* The options are as assets/host.d.ts has them. */
static void describe_request(JSContext *js, struct task *task, JSValueConst options)
{
    task->work = clock_duration(js, js_own_value(js, options, "computes"));
    task->file = js_uint(js, js_own_value(js, options, "file"));
    task->changes_file = js_flag(js, options, "changesFile");
}

/* (label, function, milliseconds, racy, options): I/O on the thread pool, or a socket or port. */
static NATIVE_MAGIC(request)
{
    struct node_loop *node = &node_host_of(js)->node;
    struct script_task *own = new_task(js, js_uint(js, argv[0]), argv[1], 0, NULL);
    struct task *task = &own->timer.task;
    const JSValue handle = give_object(js, own, own->host->immediate_prototype);
    const nanos time = clock_duration(js, argv[2]);
    task->racy = JS_ToBool(js, argv[3]) > 0;
    if (magic) {
        describe_request(js, task, argv[4]);
        start_pool(node_host_of(js));
        node_pool_submit(node, task, time);
    } else {
        node_expect_io(node, task, time);
    }
    return handle;
}

/* (label, function, milliseconds, one in each poll) */
static NATIVE(expect_connection)
{
    struct script_task *own = new_task(js, js_uint(js, argv[0]), argv[1], 0, NULL);
    const JSValue handle = give_object(js, own, own->host->immediate_prototype);
    own->timer.task.connects = JS_ToBool(js, argv[3]) > 0;
    node_expect_connection(&own->host->node, &own->timer.task, clock_duration(js, argv[2]));
    return handle;
}

/* (request): whether its worker has finished, though its callback may not have run. */
static NATIVE(has_ended)
{
    const struct script_task *task = task_in(js, argv[0]);
    return JS_NewBool(js, task && task->timer.task.lane == LANE_POLL);
}

/* (label, function) */
static NATIVE_MAGIC(defer)
{
    node_defer(&node_host_of(js)->node,
               &new_task(js, js_uint(js, argv[0]), argv[1], 0, NULL)->timer.task, (enum lane)magic);
    return JS_UNDEFINED;
}

/* (label, listens, isWorker): an object with ref and unref, which holds the loop until it is
 * closed. */
static NATIVE(open_handle)
{
    struct script_task *task = new_task(js, js_uint(js, argv[0]), JS_UNDEFINED, 0, NULL);
    const JSValue object = give_object(js, task, task->host->immediate_prototype);
    task->timer.task.listens = JS_ToBool(js, argv[1]) > 0;
    task->timer.task.is_worker = JS_ToBool(js, argv[2]) > 0;
    node_open_handle(&task->host->node, &task->timer.task);
    return object;
}

static NATIVE(refuse_construction)
{
    return JS_ThrowTypeError(js, "Illegal constructor");
}

static JSValue new_prototype(JSContext *js, const char *name)
{
    static const JSCFunctionListEntry methods[] = {
        JS_CFUNC_MAGIC_DEF("ref", 0, set_ref, true),
        JS_CFUNC_MAGIC_DEF("unref", 0, set_ref, false),
        JS_CFUNC_DEF("hasRef", 0, has_ref),
    };
    const JSValue prototype = JS_NewObject(js);
    SCOPED_VALUE(js, constructor,
                 JS_NewCFunction2(js, refuse_construction, name, 0, JS_CFUNC_constructor, 0));
    JS_DEFINE_ALL(js, prototype, methods);
    JS_SetConstructor(js, constructor, prototype);
    return prototype;
}

static NATIVE(close_immediate)
{
    return clear_immediate(js, JS_UNDEFINED, 1, &self);
}

static void make_disposable(JSContext *js, JSValueConst prototype, JSCFunction *dispose)
{
    SCOPED_VALUE(js, symbols, js_global(js, "Symbol"));
    SCOPED_VALUE(js, symbol, js_own_value(js, symbols, "dispose"));
    if (JS_IsSymbol(symbol)) {
        const JSAtom name = JS_ValueToAtom(js, symbol);
        JS_DefinePropertyValue(js, prototype, name,
                               JS_NewCFunction(js, dispose, "[Symbol.dispose]", 0), JS_HIDDEN);
        JS_FreeAtom(js, name);
    }
}

void node_scheduling_install(struct node_host *host)
{
    static const JSClassDef class = { "Task", .finalizer = finalize, .gc_mark = mark };
    static const JSCFunctionListEntry timer_methods[] = {
        JS_CFUNC_DEF("refresh", 0, refresh),
        JS_CFUNC_DEF("close", 0, close_timer),
        JS_CGETSET_DEF("_destroyed", is_destroyed, refuse_to_set),
        JS_CGETSET_DEF("_idleTimeout", idle_timeout, refuse_to_set),
        JS_CFUNC_DEF("[Symbol.toPrimitive]", 0, timer_id),
    };
    static const JSCFunctionListEntry globals[] = {
        JS_CFUNC_MAGIC_DEF("setTimeout", 2, set_timer, false),
        JS_CFUNC_MAGIC_DEF("setInterval", 2, set_timer, true),
        JS_CFUNC_DEF("clearTimeout", 1, clear_timer),
        JS_CFUNC_DEF("clearInterval", 1, clear_timer),
        JS_CFUNC_DEF("setImmediate", 1, set_immediate),
        JS_CFUNC_DEF("clearImmediate", 1, clear_immediate),
    };
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("nextTick", 1, next_tick),
        JS_CFUNC_MAGIC_DEF("pool", 5, request, true),
        JS_CFUNC_MAGIC_DEF("poll", 4, request, false),
        JS_CFUNC_DEF("connection", 4, expect_connection),
        JS_CFUNC_DEF("hasEnded", 1, has_ended),
        JS_CFUNC_MAGIC_DEF("joinPoll", 2, join_poll, false),
        JS_CFUNC_MAGIC_DEF("afterDrain", 2, join_poll, true),
        JS_CFUNC_DEF("turn", 0, turn),
        JS_CFUNC_DEF("lateness", 0, lateness),
        JS_CFUNC_MAGIC_DEF("pending", 2, defer, LANE_PENDING),
        JS_CFUNC_MAGIC_DEF("closing", 2, defer, LANE_CLOSE),
        JS_CFUNC_DEF("openHandle", 3, open_handle),
        JS_CFUNC_DEF("closeHandle", 1, clear_immediate),
    };
    struct engine *engine = &host->host.engine;
    JSContext *js = engine->vm->js;
    JS_NewClass(engine->vm->runtime, JS_NewClassID(&host->task_class), &class);
    host->timeout_prototype = new_prototype(js, "Timeout");
    host->immediate_prototype = new_prototype(js, "Immediate");
    host->timers_by_id = JS_NewObjectProto(js, JS_NULL);
    JS_DEFINE_ALL(js, host->timeout_prototype, timer_methods);
    make_disposable(js, host->timeout_prototype, close_timer);
    make_disposable(js, host->immediate_prototype, close_immediate);
    stubs_defer(engine->stubs, host->timeout_prototype, "Timeout.prototype");
    stubs_defer(engine->stubs, host->immediate_prototype, "Immediate.prototype");
    JS_DEFINE_ALL(js, engine->vm->natives, natives);
    host_define_globals(&host->host, globals, COUNT_OF(globals));
}
