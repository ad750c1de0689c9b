/* How a Node process ends or survives: uncaught errors, unhandled rejections and exit. */
#include "host/node/node_host.h"
#include "loop/threads.h"

enum {
    STATUS_UNCAUGHT = 1,
    STATUS_HANDLER_FAILED = 7,
    STATUS_UNSETTLED_AWAIT = 13,
    STATUS_MASK = 0xFF,
};

static const char process_module[] = "node/process";

/* A program that has never touched `process` has no listeners on it, and no exit code. */
static JSValue ask_process(struct vm *vm, const char *function, const char *event, int count,
                           JSValueConst *values)
{
    if (!library_is_loaded(vm, process_module))
        return JS_UNDEFINED;
    JSValue arguments[] = { JS_NewString(vm->js, event), count > 0 ? values[0] : JS_UNDEFINED,
                            count > 1 ? values[1] : JS_UNDEFINED };
    const JSValue result = library_call(vm, process_module, function, count + 1, arguments);
    JS_FreeValue(vm->js, arguments[0]);
    return result;
}

static bool listens(struct vm *vm, const char *event)
{
    const JSValue listener = ask_process(vm, "firstListener", event, 0, NULL);
    const bool found = JS_IsObject(listener);
    js_discard(vm->js, listener);
    return found;
}

static void begin_listener(struct engine *engine, const char *event, enum rule why)
{
    const JSValue listener = ask_process(engine->vm, "firstListener", event, 0, NULL);
    loop_enter(engine->vm->loop,
               (struct call){ .label = label_callback(engine->labels, WORK_EVENT, event, listener),
                              .why = why });
    js_discard(engine->vm->js, listener);
}

/* Emits an event of `process` as a callback. False when nobody listens. */
static bool emit(struct engine *engine, const char *event, enum rule why, int count,
                 JSValueConst *values)
{
    if (!listens(engine->vm, event))
        return false;
    begin_listener(engine, event, why);
    errors_handle_result(engine->errors, ask_process(engine->vm, "emit", event, count, values));
    loop_leave(engine->vm->loop);
    return true;
}

static int exit_code(struct vm *vm, int otherwise)
{
    const JSValue code = ask_process(vm, "exitCode", "", 0, NULL);
    return JS_IsNumber(code) ? (int)js_number(vm->js, code) : otherwise;
}

/* Listeners run once, and may change the status. */
static int emit_exit(struct node_host *host, int status)
{
    struct engine *engine = &host->host.engine;
    struct vm *vm = engine->vm;
    JSValue code = JS_NewInt32(vm->js, status);
    if (host->exiting)
        return status;
    host->exiting = true;
    if (status != STATUS_OK)
        js_discard(vm->js, ask_process(vm, "setExitCode", "", 1, &code));
    emit(engine, "exit", RULE_EXIT, 1, &code);
    if (vm == vm->main)
        node_requests_finish(host, false);
    else
        js_discard(vm->js, library_call(vm, WORKER_SCOPE, "flush", 0, NULL));
    return exit_code(vm, status);
}

static _Noreturn void die(struct vm *vm, JSValueConst error, struct place place, enum rule why,
                          int status)
{
    struct node_host *host = node_host_of(vm->js);
    if (status == STATUS_UNCAUGHT)
        status = emit_exit(host, status);
    report_blame(vm, stack_frame_at(vm, place));
    if (vm != vm->main) {
        struct buf summary = { 0 };
        vm->loop->thread->uses_control_port = true;
        JSValue arguments[] = { error, JS_NewBool(vm->js, why == RULE_UNHANDLED) };
        js_discard(vm->js, library_call(vm, WORKER_SCOPE, "reportError", 2, arguments));
        errors_summarise(vm->engine->errors, error, &summary);
        report_finish(vm, why, status & STATUS_MASK, report_keep_text(vm, buf_take(&summary)));
    }
    const char *heading = why == RULE_UNHANDLED ? "Uncaught (in promise)" : "Uncaught";
    report_finish(vm, why, status & STATUS_MASK,
                  report_keep_text(vm, host_print_uncaught(&host->host, error, place, heading)));
}

/* `origin` is what listeners are told. An error in a module's body is a rejection to them. */
static void raise_uncaught(struct engine *engine, JSValueConst error, struct place place,
                           enum rule why, const char *origin)
{
    struct vm *vm = engine->vm;
    JSContext *js = vm->js;
    JSValue arguments[] = { error, JS_NewString(js, origin) };
    js_discard(js, ask_process(vm, "emit", "uncaughtExceptionMonitor", 2, arguments));
    if (!listens(vm, "uncaughtException"))
        die(vm, error, place, why, STATUS_UNCAUGHT);

    begin_listener(engine, "uncaughtException", RULE_REJECTION);
    if (why == RULE_UNCAUGHT)
        errors_note_thrown(engine->errors, error);
    SCOPED_VALUE(js, result, ask_process(vm, "emit", "uncaughtException", 2, arguments));
    if (JS_IsException(result)) {
        const JSValue second = JS_GetException(js);
        errors_adopt(engine->errors, second);
        die(vm, second, origins_of(vm, second), RULE_UNCAUGHT, STATUS_HANDLER_FAILED);
    }
    node_queue_own_immediate(node_host_of(js), "noop");
    loop_leave(vm->loop);
    JS_FreeValue(js, arguments[1]);
}

static void uncaught(JSContext *js, JSValueConst error)
{
    struct engine *engine = engine_of(js);
    const struct node_host *host = node_host_of(js);
    const bool in_module = host->main_task.running && host->main_script->kind == SCRIPT_MODULE;
    raise_uncaught(engine, error, origins_of(engine->vm, error), RULE_UNCAUGHT,
                   in_module ? "unhandledRejection" : "uncaughtException");
}

static void raise_rejection(struct engine *engine, JSValueConst reason, struct place place)
{
    struct vm *vm = engine->vm;
    if (!listens(vm, "uncaughtException") && !listens(vm, "uncaughtExceptionMonitor"))
        die(vm, reason, place, RULE_UNHANDLED, STATUS_UNCAUGHT);
    const JSValue error = library_call(vm, "common/errors", "fromRejection", 1, &reason);
    raise_uncaught(engine, error, place, RULE_UNHANDLED, "unhandledRejection");
    js_discard(vm->js, error);
}

static void report_unhandled(struct node_host *host, const struct rejection *rejection)
{
    struct engine *engine = &host->host.engine;
    struct vm *vm = engine->vm;
    JSValue arguments[] = { JS_PromiseResult(vm->js, rejection->promise), rejection->promise };
    if (JS_SameValue(vm->js, rejection->promise, host->main_evaluation)) {
        raise_uncaught(engine, arguments[0], rejection->place, RULE_UNCAUGHT, "unhandledRejection");
    } else if (!emit(engine, "unhandledRejection", RULE_REJECTION, 2, arguments)) {
        if (vm->profile->traits.rejections_only_warn)
            free(host_print_uncaught(&host->host, arguments[0], rejection->place,
                                     "UnhandledPromiseRejectionWarning:"));
        else
            raise_rejection(engine, arguments[0], rejection->place);
    }
    JS_FreeValue(vm->js, arguments[0]);
}

static bool report_rejections(JSContext *js)
{
    struct engine *engine = engine_of(js);
    const uint64_t callbacks = engine->vm->loop->callbacks;
    struct rejection rejection;
    while (rejections_take_handled_late(engine->rejections, &rejection)) {
        emit(engine, "rejectionHandled", RULE_REJECTION, 1, &rejection.promise);
        JS_FreeValue(js, rejection.promise);
    }
    while (rejections_take_unhandled(engine->rejections, &rejection)) {
        rejections_report(engine->rejections, rejection.promise);
        rejections_restore_context(engine->rejections, rejection.promise);
        report_unhandled(node_host_of(js), &rejection);
        JS_FreeValue(js, rejection.promise);
    }
    return engine->vm->loop->callbacks != callbacks;
}

static void print_in_worker(JSContext *js, enum stream stream, const char *text, size_t bytes)
{
    vm_of(js)->loop->thread->uses_control_port = true;
    JSValue arguments[] = { JS_NewInt32(js, (int)stream), JS_NewStringLen(js, text, bytes) };
    js_discard(js, library_call(vm_of(js), WORKER_SCOPE, "print", COUNT_OF(arguments), arguments));
    JS_FreeValue(js, arguments[1]);
}

const struct host_hooks node_hooks = {
    .uncaught = uncaught,
    .report_rejections = report_rejections,
    .print_in_worker = print_in_worker,
    .module_loader = "node/es-modules",
};

static NATIVE(exit_now)
{
    struct vm *vm = vm_of(js);
    const int status = emit_exit(node_host_of(js), exit_code(vm, STATUS_OK));
    report_finish(vm, RULE_EXIT_CALLED, status & STATUS_MASK, NULL);
}

static NATIVE(count_holders)
{
    const struct node_loop *node = &node_host_of(js)->node;
    const JSValue handles = JS_NewArray(js);
    uint32_t count = 0;
    for (struct task *task = node->loop.lanes[LANE_WAIT_EVENT].first; task; task = task->next) {
        if (!task->unref)
            JS_SetPropertyUint32(js, handles, count++, JS_NewBool(js, task->listens));
    }
    const JSValue holders = JS_NewObjectProto(js, JS_NULL);
    /* A timer has left its list by the time that it runs, but Node still counts it. */
    const struct node_timer *running = node_host_of(js)->running_timer;
    const bool also_holds = running && !running->list && !running->cleared && !running->task.unref;
    const size_t timers = node->refs - node->ref_immediates - count + also_holds;
    JS_SetPropertyStr(js, holders, "handles", handles);
    JS_SetPropertyStr(js, holders, "timers", JS_NewInt64(js, (int64_t)timers));
    JS_SetPropertyStr(js, holders, "immediates", JS_NewInt64(js, (int64_t)node->ref_immediates));
    return holders;
}

void node_lifecycle_install(struct node_host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("exit", 0, exit_now),
        JS_CFUNC_DEF("holders", 0, count_holders),
    };
    JS_DEFINE_ALL(host->host.vm.js, host->host.vm.natives, natives);
}

_Noreturn void node_live_and_exit(struct node_host *host)
{
    struct engine *engine = &host->host.engine;
    struct vm *vm = engine->vm;
    do {
        node_run(&host->node);
        JSValue code = JS_NewInt32(vm->js, exit_code(vm, STATUS_OK));
        if (emit(engine, "beforeExit", RULE_BEFORE_EXIT, 1, &code))
            node_drain(&host->node);
    } while (node_alive(&host->node));

    const bool unsettled = JS_PromiseState(vm->js, host->main_evaluation) == JS_PROMISE_PENDING;
    const struct queue *lanes = vm->loop->lanes;
    const bool leaves_workers =
        vm == vm->main && vm->loop->thread && vm->loop->thread->group->live.count > 1;
    enum rule why = leaves_workers || host->node.timer_lists.count || lanes[LANE_CHECK].first ||
                            lanes[LANE_POLL].first
                        ? RULE_DONE_UNREF
                        : RULE_DONE;
    if (unsettled)
        why = RULE_UNSETTLED_AWAIT;
    emit_exit(host, exit_code(vm, unsettled ? STATUS_UNSETTLED_AWAIT : STATUS_OK));
    /* After the exit event, microtasks still run, but nothing else does. */
    while (loop_run_job(vm->loop, RULE_MICROTASK))
        continue;
    report_finish(
        vm, why, exit_code(vm, unsettled ? STATUS_UNSETTLED_AWAIT : STATUS_OK) & STATUS_MASK, NULL);
}
