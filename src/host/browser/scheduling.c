/* What scripts call to give the browser's loop work: timers, frames, idle callbacks and tasks. */
#include "host/browser/browser_host.h"
#include "host/common/callback.h"

#include <math.h>

/* Once a page has been hidden this long, it gets no idle time, or wakes only once a minute. */
#define HIDDEN_WITHOUT_IDLE (10000 * MILLISECOND)
#define INTENSIVE_THROTTLING (300000 * MILLISECOND)

/* Freed when the loop releases it. */
struct page_task {
    struct browser_task task;
    struct browser_host *host;
    struct kept_call call;
    enum task_family family;
    uint32_t id;
};

static JSValue enter_idle_callback(struct vm *vm, const struct page_task *task)
{
    const nanos end = task->task.timed_out ? 0 : task->host->browser.idle_deadline;
    JSValue arguments[] = { JS_NewFloat64(vm->js, (double)end / MILLISECOND),
                            JS_NewBool(vm->js, task->task.timed_out) };
    return library_call(vm, "browser/scheduler", "enterIdleCallback", 2, arguments);
}

/* A timer that is given anything but a function runs it as code. */
static NATIVE_DATA(evaluate)
{
    report_note(vm_of(js), RULE_EVAL, NULL);
    SCOPED char *code = js_take_string(js, evals_repair(engine_of(js)->evals, data[0]));
    return JS_Eval(js, code, strlen(code), "<timer>", JS_EVAL_TYPE_GLOBAL);
}

static bool run(struct task *task)
{
    struct page_task *own = OWNER_OF(task, struct page_task, task.task);
    struct engine *engine = &own->host->host.engine;
    struct vm *vm = engine->vm;
    JSContext *js = vm->js;
    const struct browser_loop *browser = &own->host->browser;
    const nanos hidden_for = browser->hidden ? vm->loop->now - browser->hidden_since : 0;
    if (own->task.delayed_by == RULE_THROTTLED && hidden_for > INTENSIVE_THROTTLING)
        report_stop(vm, RULE_NOT_MODELLED, "a timer of a page that is hidden for 5 minutes");
    if (own->family == FAMILY_IDLE && hidden_for > HIDDEN_WITHOUT_IDLE)
        report_stop(vm, RULE_NOT_MODELLED, "idle time in a page that is hidden for 10 s");
    if (own->family == FAMILY_LIBRARY || own->family == FAMILY_TIMER)
        return kept_call_run(engine, &own->call, own->host->host.vm.global);
    SCOPED_VALUE(js, argument,
                 own->family == FAMILY_IDLE
                     ? enter_idle_callback(vm, own)
                     : JS_NewFloat64(js, (double)browser->frame_time / MILLISECOND));
    return errors_handle_result(engine->errors,
                                JS_Call(js, own->call.function, JS_UNDEFINED, 1, &argument));
}

static void release(struct task *task)
{
    struct page_task *own = OWNER_OF(task, struct page_task, task.task);
    own->host->tasks[own->family].items[own->id - 1] = NULL;
    kept_call_free(own->host->host.vm.runtime, &own->call);
    arena_release(own);
}

static struct page_task *new_task(JSContext *js, enum task_family family, uint32_t label,
                                  struct kept_call call)
{
    static const struct task_type type = { .run = run, .release = release };
    struct browser_host *host = browser_host_of(js);
    struct page_task *task =
        vm_new(vm_of(js), struct page_task, .host = host, .call = call, .family = family);
    vm_push(vm_of(js), &host->tasks[family], task);
    task->id = (uint32_t)host->tasks[family].count;
    task->task.task.type = &type;
    task->task.task.label = label_given(engine_of(js)->labels, label, call.count, call.arguments);
    task->task.priority = PRIORITY_USER_VISIBLE;
    return task;
}

static struct browser_task *find_task(JSContext *js, enum task_family family, uint32_t id)
{
    struct browser_host *host = browser_host_of(js);
    const bool exists =
        id > 0 && id <= host->tasks[family].count && host->tasks[family].items[id - 1];
    return exists ? &host->tasks[family].items[id - 1]->task : NULL;
}

static NATIVE_MAGIC(cancel)
{
    struct browser_task *task = find_task(js, (enum task_family)magic, js_uint(js, argv[0]));
    if (task)
        loop_cancel(vm_of(js)->loop, &task->task);
    return JS_UNDEFINED;
}

/* What is no function is turned into text at once, not when the timer fires. */
static JSValue handler_from(JSContext *js, JSValueConst given)
{
    if (JS_IsFunction(js, given))
        return JS_DupValue(js, given);
    SCOPED_VALUE(js, code, JS_ToString(js, given));
    return JS_IsException(code) ? code : JS_NewCFunctionData(js, evaluate, 0, 0, 1, &code);
}

/* Throws if a function of the window was called as a method of something else. */
static bool is_on_window(JSContext *js, JSValueConst self)
{
    if (JS_IsUndefined(self) || JS_IsNull(self) || JS_SameValue(js, self, vm_of(js)->global))
        return true;
    JS_ThrowTypeError(js, "Illegal invocation");
    return false;
}

static NATIVE_MAGIC(set_timer)
{
    if (!is_on_window(js, self))
        return JS_EXCEPTION;
    int32_t delay = 0;
    SCOPED_VALUE(js, function, handler_from(js, argv[0]));
    if (JS_IsException(function) || (argc > 1 && JS_ToInt32(js, &delay, argv[1]) < 0))
        return JS_EXCEPTION;
    const char *api = magic ? "setInterval" : "setTimeout";
    const uint32_t label = label_callback(engine_of(js)->labels, WORK_TIMER, api, function);
    struct page_task *task =
        new_task(js, FAMILY_TIMER, label, kept_call_new(js, function, argc - 2, argv + 2));
    task->task.task.api = api;
    task->task.task.repeats = magic;
    task->task.delay_ms = MAX(delay, 0);
    browser_set_timer(&task->host->browser, &task->task);
    return JS_NewUint32(js, task->id);
}

static double number_in(JSContext *js, JSValueConst options, const char *name)
{
    SCOPED_VALUE(js, value, js_own_value(js, options, name));
    return js_number(js, value);
}

static nanos time_in(JSContext *js, JSValueConst options, const char *name)
{
    return llround(CLAMP(number_in(js, options, name), 0, INT32_MAX) * MILLISECOND);
}

/* requestAnimationFrame and requestIdleCallback. The magic is the family. */
static NATIVE_MAGIC(request)
{
    if (!is_on_window(js, self))
        return JS_EXCEPTION;
    if (!JS_IsFunction(js, argv[0]))
        return JS_ThrowTypeError(js, "The callback provided as parameter 1 is not a function.");
    const bool is_idle = magic == FAMILY_IDLE;
    const nanos timeout = is_idle && argc > 1 ? time_in(js, argv[1], "timeout") : 0;
    const uint32_t label = label_callback(engine_of(js)->labels, is_idle ? WORK_IDLE : WORK_FRAME,
                                          is_idle ? "idle" : "rAF", argv[0]);
    struct page_task *task =
        new_task(js, (enum task_family)magic, label, kept_call_new(js, argv[0], 0, NULL));
    task->task.task.api = is_idle ? "requestIdleCallback" : "requestAnimationFrame";
    if (is_idle)
        browser_request_idle(&task->host->browser, &task->task, timeout ? timeout : NEVER);
    else
        browser_request_frame(&task->host->browser, &task->task);
    return JS_NewUint32(js, task->id);
}

/* `when` is an InputTime of assets/host.d.ts. */
static void post_input(JSContext *js, struct browser_task *task, JSValueConst when)
{
    struct browser_loop *browser = &browser_host_of(js)->browser;
    struct browser_task *before =
        find_task(js, FAMILY_LIBRARY, (uint32_t)number_in(js, when, "after"));
    task->at_step = (uint64_t)number_in(js, when, "step");
    task->released_at = time_in(js, when, "releasedAt");
    if (before) {
        before->follower = task;
        before->follower_delay = time_in(js, when, "delay");
    } else {
        browser_input_at(browser, task, time_in(js, when, "at"));
    }
}

/* (label, function, options): returns an id. The options are TaskOptions (assets/host.d.ts). */
static NATIVE(post)
{
    struct page_task *own =
        new_task(js, FAMILY_LIBRARY, js_uint(js, argv[0]), kept_call_new(js, argv[1], 0, NULL));
    struct browser_task *task = &own->task;
    const JSValue priority = js_own_value(js, argv[2], "priority");
    if (JS_IsNumber(priority))
        task->priority = js_uint(js, priority);
    task->is_timer = js_flag(js, argv[2], "timer");
    task->resumes = js_flag(js, argv[2], "resumes");
    task->task.carrier = js_flag(js, argv[2], "carrier");
    task->task.quiet = !task->task.label;
    task->task.racy = js_flag(js, argv[2], "racy");
    SCOPED_VALUE(js, when, js_own_value(js, argv[2], "input"));
    if (JS_IsObject(when))
        post_input(js, task, when);
    else
        browser_post(&own->host->browser, task,
                     js_flag(js, argv[2], "held") ? NEVER : time_in(js, argv[2], "delay"));
    return JS_NewUint32(js, own->id);
}

static NATIVE(set_priority)
{
    struct browser_task *task = find_task(js, FAMILY_LIBRARY, js_uint(js, argv[0]));
    if (task)
        browser_set_priority(&browser_host_of(js)->browser, task, js_uint(js, argv[1]));
    return JS_UNDEFINED;
}

/* (id, label): it shows when the task next moves. */
static NATIVE(set_label)
{
    struct browser_task *task = find_task(js, FAMILY_LIBRARY, js_uint(js, argv[0]));
    if (task && !task->task.running) {
        task->task.label = js_uint(js, argv[1]);
        task->task.quiet = false;
    }
    return JS_UNDEFINED;
}

static NATIVE(release_held)
{
    struct browser_task *task = find_task(js, FAMILY_LIBRARY, js_uint(js, argv[0]));
    if (task)
        browser_post(&browser_host_of(js)->browser, task, 0);
    return JS_UNDEFINED;
}

void browser_scheduling_install(struct browser_host *host)
{
    static const JSCFunctionListEntry globals[] = {
        JS_CFUNC_MAGIC_DEF("setTimeout", 2, set_timer, false),
        JS_CFUNC_MAGIC_DEF("setInterval", 2, set_timer, true),
        JS_CFUNC_MAGIC_DEF("clearTimeout", 1, cancel, FAMILY_TIMER),
        JS_CFUNC_MAGIC_DEF("clearInterval", 1, cancel, FAMILY_TIMER),
        JS_CFUNC_MAGIC_DEF("requestAnimationFrame", 1, request, FAMILY_FRAME),
        JS_CFUNC_MAGIC_DEF("cancelAnimationFrame", 1, cancel, FAMILY_FRAME),
        JS_CFUNC_MAGIC_DEF("requestIdleCallback", 1, request, FAMILY_IDLE),
        JS_CFUNC_MAGIC_DEF("cancelIdleCallback", 1, cancel, FAMILY_IDLE),
    };
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("post", 3, post),
        JS_CFUNC_MAGIC_DEF("cancel", 1, cancel, FAMILY_LIBRARY),
        JS_CFUNC_DEF("setPriority", 2, set_priority),
        JS_CFUNC_DEF("setLabel", 2, set_label),
        JS_CFUNC_DEF("release", 1, release_held),
    };
    host_define_globals(&host->host, globals, COUNT_OF(globals));
    JS_DEFINE_ALL(host->host.vm.js, host->host.vm.natives, natives);
}
