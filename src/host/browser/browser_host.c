/* Sets the browser up, loads the page, and feeds it the user's input. */
#include "host/browser/browser_host.h"

#include "engine/jobs/labels.h"
#include "engine/vm/library.h"
#include "host/hosts.h"

#include <string.h>

static const struct lazy_global globals[] = {
    { "browser/broadcasts", "BroadcastChannel" },
    { "browser/dom/custom-elements", "customElements CustomElementRegistry" },
    { "browser/dom/forms", "FormData RadioNodeList" },
    { "browser/dom/images", "Image" },
    { "browser/dom/options", "Option" },
    { "browser/dom/shadow", "ShadowRoot" },
    { "browser/events",
      "UIEvent MouseEvent PointerEvent KeyboardEvent InputEvent FocusEvent SubmitEvent ToggleEvent "
      "ErrorEvent ProgressEvent PromiseRejectionEvent PageTransitionEvent" },
    { "browser/file-reader", "FileReader" },
    { "browser/messages", "postMessage MessageChannel MessagePort" },
    { "browser/navigation", "history HashChangeEvent PopStateEvent" },
    { "browser/observers", "ResizeObserver IntersectionObserver" },
    { "browser/requests", "fetch XMLHttpRequest" },
    { "browser/scheduler", "scheduler TaskController TaskSignal TaskPriorityChangeEvent" },
    { "browser/storage", "localStorage sessionStorage Storage" },
    { "browser/style/computed", "getComputedStyle" },
    { "browser/style/constructed", "CSSStyleSheet" },
    { "browser/style/timeline", "TransitionEvent AnimationEvent" },
    { "browser/style/web-animations", "Animation AnimationPlaybackEvent" },
    { "browser/viewport", "matchMedia MediaQueryList MediaQueryListEvent" },
};

static _Noreturn void run_page(struct browser_host *host)
{
    struct engine *engine = &host->host.engine;
    browser_run(&host->browser);
    /* This step stands where the run ended before the user clicked, so no earlier one moves. */
    while (browser_expects_input(&host->browser)) {
        loop_explain(engine->loop, RULE_AWAITS_INPUT, NULL, 0);
        browser_run(&host->browser);
    }
    const JSValue listens =
        library_call(engine, "common/event-target", "hasClickListeners", 0, NULL);
    engine_finish(engine, JS_ToBool(engine->js, listens) > 0 ? RULE_AWAITS_INPUT : RULE_PAGE_DONE,
                  STATUS_OK, NULL);
}

_Noreturn void browser_host_run(struct program *program, const struct scenario *scenario,
                                struct writer *writer)
{
    static struct browser_host host;
    struct engine *engine = &host.host.engine;
    const struct loop_setup setup = host_loop_setup(&host.host, scenario, writer);
    browser_init(&host.browser, &browser_page_hooks, &host, &setup);
    browser_set_frame_rate(&host.browser, scenario->frames_per_second);
    host_init(&host.host, scenario,
              (struct engine_setup){ .loop = &host.browser.loop,
                                     .writer = writer,
                                     .program = program,
                                     .hooks = &browser_hooks });
    host.window = JS_GetGlobalObject(engine->js);

    if (program->format != FORMAT_PAGE)
        host.main_script = host_check_main(&host.host, SCRIPT_CLASSIC);
    host_start(&host.host);
    browser_scheduling_install(&host);
    browser_page_install(&host);
    browser_input_install(&host);
    browser_markup_install(&host);
    browser_reporting_install(&host);
    host_define_lazy_globals(&host.host, globals, COUNT_OF(globals));

    JSValue form[] = { JS_NewBool(engine->js, !host.main_script),
                       JS_NewBool(engine->js,
                                  host.main_script && host.main_script->kind == SCRIPT_MODULE) };
    engine_settle(engine, library_call(engine, "browser/loading", "load", COUNT_OF(form), form));
    browser_input_schedule(&host);
    run_page(&host);
}
