/* What scripts call to give the browser's loop work: timers, frames, idle callbacks and tasks. */
#include "host/browser/browser_host.h"

/* Once a page has been hidden this long, it gets no idle time, or wakes only once a minute. */
#define HIDDEN_WITHOUT_IDLE (10000 * MILLISECOND)
#define INTENSIVE_THROTTLING (300000 * MILLISECOND)

static NATIVE_DATA(time_remaining)
{
    return JS_NewFloat64(js, MAX(0, js_number(js, data[0]) - clock_read(host_of(js), false)));
}

static JSValue idle_deadline(JSContext *js, const struct page_task *task)
{
    const nanos end = task->task.timed_out ? 0 : task->host->browser.idle_deadline;
    JSValue end_ms = JS_NewFloat64(js, (double)end / MILLISECOND);
    JSValue class_name = JS_NewString(js, "IdleDeadline");
    const JSValue deadline = library_call(vm_of(js), "common/names", "instanceOf", 1, &class_name);
    JS_FreeValue(js, class_name);
    JS_DefinePropertyValueStr(js, deadline, "didTimeout", JS_NewBool(js, task->task.timed_out),
                              JS_PROP_C_W_E);
    js_define_hidden(js, deadline, "timeRemaining",
                     JS_NewCFunctionData(js, time_remaining, 0, 0, 1, &end_ms));
    return deadline;
}

/* A timer that is given anything but a function runs it as code. */
static NATIVE_DATA(evaluate)
{
    report_note(vm_of(js), RULE_EVAL, NULL);
    SCOPED char *code = js_take_string(js, evals_repair(engine_of(js)->evals, data[0]));
    return JS_Eval(js, code, strlen(code), "<timer>", JS_EVAL_TYPE_GLOBAL);
}

/* A scheduler.yield() in an idle callback comes back at the lowest priority. */
static void enter_idle_context(struct vm *vm)
{
    const JSValue context = JS_NewObject(vm->js);
    js_define_hidden(vm->js, context, "priority", JS_NewString(vm->js, "background"));
    context_set(vm, context);
    JS_FreeValue(vm->js, context);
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
    if (own->family == FAMILY_IDLE)
        enter_idle_context(vm);
    JSValue argument = own->family == FAMILY_IDLE
                           ? idle_deadline(js, own)
                           : JS_NewFloat64(js, (double)own->host->browser.frame_time / MILLISECOND);
    const bool returned = errors_handle_result(
        engine->errors, JS_Call(js, own->call.function, JS_UNDEFINED, 1, &argument));
    JS_FreeValue(js, argument);
    return returned;
}

static void release(struct task *task)
{
    struct page_task *own = OWNER_OF(task, struct page_task, task.task);
    own->host->tasks.items[own->id - 1] = NULL;
    kept_call_free(own->host->host.vm.runtime, &own->call);
    arena_release(own);
}

struct page_task *page_task_new(struct browser_host *host, uint32_t label, JSValueConst function,
                                int count, JSValueConst *arguments)
{
    static const struct task_type type = { run, release };
    struct page_task *task = vm_alloc(&host->host.vm, sizeof(*task));
    vec_push(&host->tasks, task);
    task->task.task.type = &type;
    task->task.task.label = label_given(host->host.engine.labels, label, count, arguments);
    task->task.priority = PRIORITY_USER_VISIBLE;
    task->host = host;
    task->call = kept_call_new(host->host.vm.js, function, count, arguments);
    task->id = (uint32_t)host->tasks.count;
    return task;
}

/* Scripts see ids that count from 1 in each family, whatever the library has posted meanwhile. */
static JSValue publish(JSContext *js, struct page_task *task, enum task_family family)
{
    task->family = family;
    vec_push(&task->host->public_ids[family], task->id);
    return JS_NewUint32(js, (uint32_t)task->host->public_ids[family].count);
}

static struct page_task *find_task(JSContext *js, enum task_family family, JSValueConst public_id)
{
    struct browser_host *host = browser_host_of(js);
    const uint32_t id = js_uint(js, public_id);
    if (id == 0 || id > host->public_ids[family].count)
        return NULL;
    return host->tasks.items[host->public_ids[family].items[id - 1] - 1];
}

static NATIVE_MAGIC(cancel)
{
    struct page_task *task = find_task(js, (enum task_family)magic, argv[0]);
    if (task)
        browser_cancel(&task->host->browser, &task->task);
    return JS_UNDEFINED;
}

/* What is no function is turned into text at once, not when the timer fires. */
static JSValue handler_from(JSContext *js, JSValueConst given)
{
    if (JS_IsFunction(js, given))
        return JS_DupValue(js, given);
    JSValue code = JS_ToString(js, given);
    if (JS_IsException(code))
        return code;
    const JSValue function = JS_NewCFunctionData(js, evaluate, 0, 0, 1, &code);
    JS_FreeValue(js, code);
    return function;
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
    const JSValue function = handler_from(js, argv[0]);
    if (JS_IsException(function) || (argc > 1 && JS_ToInt32(js, &delay, argv[1]) < 0)) {
        JS_FreeValue(js, function);
        return JS_EXCEPTION;
    }
    struct browser_host *host = browser_host_of(js);
    const char *api = magic ? "setInterval" : "setTimeout";
    const uint32_t label = label_callback(engine_of(js)->labels, WORK_TIMER, api, function);
    struct page_task *task = page_task_new(host, label, function, argc - 2, argv + 2);
    JS_FreeValue(js, function);
    task->task.task.api = api;
    task->task.task.repeats = magic;
    task->task.delay_ms = MAX(delay, 0);
    browser_set_timer(&host->browser, &task->task);
    return publish(js, task, FAMILY_TIMER);
}

static struct page_task *new_request(JSContext *js, enum work work, const char *api,
                                     JSValueConst function)
{
    if (JS_IsFunction(js, function))
        return page_task_new(browser_host_of(js),
                             label_callback(engine_of(js)->labels, work, api, function), function,
                             0, NULL);
    JS_ThrowTypeError(js, "The callback provided as parameter 1 is not a function.");
    return NULL;
}

static NATIVE(request_frame)
{
    if (!is_on_window(js, self))
        return JS_EXCEPTION;
    struct page_task *task = new_request(js, WORK_FRAME, "rAF", argv[0]);
    if (!task)
        return JS_EXCEPTION;
    task->task.task.api = "requestAnimationFrame";
    browser_request_frame(&task->host->browser, &task->task);
    return publish(js, task, FAMILY_FRAME);
}

static nanos duration_in(JSContext *js, JSValueConst options, const char *name)
{
    const JSValue value = js_own_value(js, options, name);
    const nanos duration = clock_duration(js, value);
    JS_FreeValue(js, value);
    return duration;
}

static NATIVE(request_idle)
{
    if (!is_on_window(js, self))
        return JS_EXCEPTION;
    const nanos timeout = argc > 1 ? duration_in(js, argv[1], "timeout") : 0;
    struct page_task *task = new_request(js, WORK_IDLE, "idle", argv[0]);
    if (!task)
        return JS_EXCEPTION;
    task->task.task.api = "requestIdleCallback";
    browser_request_idle(&task->host->browser, &task->task, timeout ? timeout : NEVER);
    return publish(js, task, FAMILY_IDLE);
}

static const char *const priority_names[] = { "user-blocking", "user-visible", "background" };

static enum priority priority_in(JSContext *js, JSValueConst name)
{
    SCOPED char *text = js_string(js, name);
    enum priority priority = PRIORITY_USER_VISIBLE;
    for (size_t i = 0; i < COUNT_OF(priority_names); i++) {
        if (str_equal(text, priority_names[i]))
            priority = (enum priority)i;
    }
    return priority;
}

/*
 * (label, function, { priority, delay, timer, resumes, carrier, racy, held, input }): returns an
 * id. A task that is held waits until it is released. An input's delay is from the last input.
 */
static NATIVE(post)
{
    struct browser_host *host = browser_host_of(js);
    struct page_task *task = page_task_new(host, js_uint(js, argv[0]), argv[1], 0, NULL);
    const JSValue priority = js_own_value(js, argv[2], "priority");
    task->task.priority = priority_in(js, priority);
    JS_FreeValue(js, priority);
    task->task.is_timer = js_flag(js, argv[2], "timer");
    task->task.resumes = js_flag(js, argv[2], "resumes");
    task->task.task.carrier = js_flag(js, argv[2], "carrier");
    task->task.task.quiet = !task->task.task.label;
    task->task.task.racy = js_flag(js, argv[2], "racy");
    const nanos delay = js_flag(js, argv[2], "held") ? NEVER : duration_in(js, argv[2], "delay");
    if (js_flag(js, argv[2], "input")) {
        host->last_input->follower = &task->task;
        host->last_input->follower_delay = delay;
        host->last_input = &task->task;
    } else {
        browser_post(&host->browser, &task->task, delay);
    }
    return publish(js, task, FAMILY_LIBRARY);
}

static NATIVE(set_priority)
{
    struct page_task *task = find_task(js, FAMILY_LIBRARY, argv[0]);
    if (task)
        browser_set_priority(&task->host->browser, &task->task, priority_in(js, argv[1]));
    return JS_UNDEFINED;
}

/* (id, label): for a task that has been off the screen. It is shown when it next moves. */
static NATIVE(set_label)
{
    struct page_task *task = find_task(js, FAMILY_LIBRARY, argv[0]);
    if (task && !task->task.task.running) {
        task->task.task.label = js_uint(js, argv[1]);
        task->task.task.quiet = false;
    }
    return JS_UNDEFINED;
}

static NATIVE(release_held)
{
    struct page_task *task = find_task(js, FAMILY_LIBRARY, argv[0]);
    if (task)
        browser_post(&task->host->browser, &task->task, 0);
    return JS_UNDEFINED;
}

void browser_scheduling_install(struct browser_host *host)
{
    static const JSCFunctionListEntry globals[] = {
        JS_CFUNC_MAGIC_DEF("setTimeout", 2, set_timer, false),
        JS_CFUNC_MAGIC_DEF("setInterval", 2, set_timer, true),
        JS_CFUNC_MAGIC_DEF("clearTimeout", 1, cancel, FAMILY_TIMER),
        JS_CFUNC_MAGIC_DEF("clearInterval", 1, cancel, FAMILY_TIMER),
        JS_CFUNC_DEF("requestAnimationFrame", 1, request_frame),
        JS_CFUNC_MAGIC_DEF("cancelAnimationFrame", 1, cancel, FAMILY_FRAME),
        JS_CFUNC_DEF("requestIdleCallback", 1, request_idle),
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
