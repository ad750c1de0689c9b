/* Sets the browser up, loads the page or a worker, and feeds the page the user's input. */
#include "host/browser/browser_host.h"

#include "loop/threads.h"

static const struct lazy_global globals[] = {
    { "browser/broadcasts", "BroadcastChannel" },
    { "browser/dom/custom-elements", "customElements CustomElementRegistry" },
    { "browser/dom/forms", "FormData RadioNodeList" },
    { "browser/dom/images", "Image" },
    { "browser/dom/mutations", "MutationObserver WebKitMutationObserver" },
    { "browser/dom/options", "Option" },
    { "browser/dom/selection", "getSelection" },
    { "browser/dom/shadow", "ShadowRoot" },
    { "browser/file-reader", "FileReader" },
    { "browser/messages", "postMessage MessageChannel MessagePort" },
    { "browser/navigation", "history" },
    { "browser/observers", "ResizeObserver IntersectionObserver" },
    { "browser/requests", "fetch XMLHttpRequest" },
    { "browser/scheduler", "scheduler TaskController TaskSignal" },
    { "browser/storage", "localStorage sessionStorage Storage" },
    { "browser/style/computed", "getComputedStyle" },
    { "browser/style/constructed", "CSSStyleSheet" },
    { "browser/style/web-animations", "Animation" },
    { "browser/trusted-types", "trustedTypes" },
    { "browser/viewport", "matchMedia MediaQueryList" },
    { "browser/workers/worker", "Worker" },
};

static void schedule_inputs(struct browser_host *host)
{
    static const char *const kinds[] = { "click", "scroll", "resize", "hide", "show", "type" };
    struct vm *vm = &host->host.vm;
    JSContext *js = vm->js;
    SCOPED_VALUE(js, all, JS_NewArray(js));
    uint32_t count = 0;
    vec_each (const struct input, input, &host->host.scenario->inputs) {
        if (input->kind == INPUT_REQUEST)
            continue;
        const JSValue one = JS_NewObject(js);
        JS_SetPropertyStr(js, one, "kind", JS_NewString(js, kinds[input->kind]));
        JS_SetPropertyStr(js, one, "selector", JS_NewString(js, input->selector));
        JS_SetPropertyStr(js, one, "text", JS_NewString(js, input->text));
        JS_SetPropertyStr(js, one, "x", JS_NewFloat64(js, input->x));
        JS_SetPropertyStr(js, one, "y", JS_NewFloat64(js, input->y));
        JS_SetPropertyStr(js, one, "at", JS_NewFloat64(js, (double)input->time / MILLISECOND));
        JS_SetPropertyStr(js, one, "step", JS_NewFloat64(js, (double)input->after_steps));
        JS_SetPropertyUint32(js, all, count++, one);
        if (input->kind == INPUT_CLICK && !input->after_steps) {
            host->has_presses = true;
            loop_rely_on(vm->loop, BOUND_PRESS);
        }
    }
    JSValue arguments[] = { all, JS_NewFloat64(js, (double)PRESS_TIME / MILLISECOND) };
    if (count)
        js_discard(js, library_call(vm, "browser/input", "schedule", 2, arguments));
}

/* What the page is left waiting for. */
static enum rule rule_at_rest(struct vm *vm)
{
    SCOPED char *name =
        js_take_string(vm->js, library_call(vm, "common/event-target", "ruleAtRest", 0, NULL));
    return rule_named(name);
}

static _Noreturn void run_page(struct browser_host *host)
{
    struct vm *vm = &host->host.vm;
    const uint32_t frame =
        label_internal(host->host.engine.labels, WORK_RENDER, "render", "", (struct place){ 0 });
    browser_run(&host->browser, frame);
    /* This step stands where the run ended before the user clicked, so no earlier one moves. */
    while (host->browser.live_inputs.first) {
        const bool types = rule_at_rest(vm) == RULE_AWAITS_TYPING;
        loop_explain(vm->loop, types ? RULE_AWAITS_TYPING : RULE_AWAITS_INPUT, NULL, 0);
        browser_run(&host->browser, frame);
    }
    const enum rule why = rule_at_rest(vm);
    if (why == RULE_PAGE_DONE)
        threads_fail_blocked(vm->loop->thread);
    report_finish(vm, why, STATUS_OK, NULL);
}

static NATIVE(close_worker)
{
    browser_close(&browser_host_of(js)->browser);
    return JS_UNDEFINED;
}

/* One that does not close waits for messages, until its parent ends it. */
static _Noreturn void run_worker(struct browser_host *host)
{
    static const JSCFunctionListEntry natives[] = { JS_CFUNC_DEF("close", 0, close_worker) };
    struct vm *vm = &host->host.vm;
    JS_DEFINE_ALL(vm->js, vm->natives, natives);
    js_define_hidden(vm->js, vm->natives, "timeOrigin",
                     JS_NewFloat64(vm->js, (double)vm->loop->now / MILLISECOND));
    workers_start_up(&host->host);
    errors_handle_result(host->host.engine.errors,
                         library_call(vm, WEB_WORKER_SCOPE, "load", 0, NULL));
    browser_run(&host->browser, 0);
    report_finish(vm, RULE_CLOSED_ITSELF, STATUS_OK, NULL);
}

static struct host *create(const struct run_setup *setup)
{
    struct browser_host *host = mem_alloc(sizeof(*host));
    const struct loop given = host_given_loop(&host->host, setup);
    browser_init(&host->browser, &browser_page_hooks, host, &given,
                 setup->scenario->frames_per_second);
    host_init(&host->host, setup, &host->browser.loop, &browser_hooks);
    return &host->host;
}

static _Noreturn void run(struct host *common)
{
    struct browser_host *host = OWNER_OF(common, struct browser_host, host);
    struct vm *vm = &common->vm;
    if (vm->program->format != FORMAT_PAGE || common->setup->worker)
        host->main_script = host_check_main(common, SCRIPT_CLASSIC);
    host_start(common);

    browser_scheduling_install(host);
    browser_page_install(host);
    browser_markup_install(host);
    browser_reporting_install(host);
    host_define_lazy_globals(common, globals, COUNT_OF(globals));
    if (common->setup->worker)
        run_worker(host);

    const bool is_module = host->main_script && host->main_script->kind == SCRIPT_MODULE;
    JSValue form[] = { JS_NewBool(vm->js, !host->main_script), JS_NewBool(vm->js, is_module) };
    errors_handle_result(common->engine.errors,
                         library_call(vm, "browser/loading", "load", COUNT_OF(form), form));
    schedule_inputs(host);
    run_page(host);
}

const struct host_type browser_host_type = {
    create, run, loop_free, { .making = 350 * MICROSECOND, .starting = 9 * MILLISECOND }
};
