/* The page's side of the loop: running its scripts and listeners, and the rendering steps. */
#include "engine/labels.h"
#include "engine/library.h"
#include "host/browser/browser_host.h"

static void render_step(void *page, enum phase step)
{
    struct engine *engine = &((struct browser_host *)page)->host.engine;
    JSValue name = JS_NewString(engine->js, phase_name(step));
    engine_settle(engine, library_call(engine, PAGE_MODULE, "renderStep", 1, &name));
    JS_FreeValue(engine->js, name);
}

static uint32_t frame_label(void *page)
{
    struct engine *engine = &((struct browser_host *)page)->host.engine;
    return label_internal(engine, WORK_RENDER, "render", "", (struct place){ 0 });
}

const struct page_hooks browser_page_hooks = { render_step, frame_label };

static JSValue evaluate(struct browser_host *host, struct script *script)
{
    struct engine *engine = &host->host.engine;
    if (script->kind == SCRIPT_MODULE)
        return modules_run(&host->host, script);
    const JSValue code = script_compile(engine, script);
    return JS_IsException(code) ? code : JS_EvalFunction(engine->js, code);
}

static void run_script(struct browser_host *host, struct script *script)
{
    struct engine *engine = &host->host.engine;
    browser_call(&host->browser, label_script(engine, script),
                 engine->loop->callbacks ? RULE_SCRIPT_TAG : RULE_SCRIPT);
    engine_settle(engine, evaluate(host, script));
    loop_leave(engine->loop);
}

static NATIVE(run_main_script)
{
    run_script(browser_host_of(js), browser_host_of(js)->main_script);
    return JS_UNDEFINED;
}

void browser_page_install(struct browser_host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("runMainScript", 0, run_main_script),
    };
    JS_DEFINE_ALL(host->host.engine.js, host->host.engine.natives, natives);
}
