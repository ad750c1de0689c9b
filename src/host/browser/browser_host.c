/* Sets the browser up, loads the page, and reports its errors and rejections. */
#include "host/browser/browser_host.h"

#include "engine/errors.h"
#include "engine/library.h"
#include "engine/rejections.h"
#include "host/hosts.h"

static const struct lazy_global globals[] = {
    { "common/performance", "performance" },
};

static void uncaught(struct engine *engine, JSValueConst error)
{
    errors_note_thrown(engine, error);
    free(host_print_uncaught(host_of(engine->js), error, errors_place(engine, error), "Uncaught"));
}

static bool report_rejections(struct engine *engine)
{
    struct rejection rejection;
    while (rejections_take_unhandled(engine, &rejection)) {
        const JSValue reason = JS_PromiseResult(engine->js, rejection.promise);
        free(host_print_uncaught(host_of(engine->js), reason, rejection.place,
                                 "Uncaught (in promise)"));
        JS_FreeValue(engine->js, reason);
        JS_FreeValue(engine->js, rejection.promise);
    }
    return false;
}

_Noreturn void browser_host_run(struct program *program, const struct scenario *scenario,
                                struct writer *writer)
{
    static const struct host_hooks hooks = { uncaught, report_rejections, "browser/es-modules" };
    static struct browser_host host;
    struct engine *engine = &host.host.engine;
    const struct loop_setup setup = host_loop_setup(&host.host, scenario, writer);
    browser_init(&host.browser, &browser_page_hooks, &host, &setup);
    browser_set_frame_rate(&host.browser, scenario->frames_per_second);
    host_init(
        &host.host, scenario,
        (struct engine_setup){
            .loop = &host.browser.loop, .writer = writer, .program = program, .hooks = &hooks });
    host.window = JS_GetGlobalObject(engine->js);

    if (program->format != FORMAT_PAGE)
        host.main_script = host_check_main(&host.host, SCRIPT_CLASSIC);
    host_start(&host.host);
    browser_scheduling_install(&host);
    browser_page_install(&host);
    library_define_globals(engine, globals, COUNT_OF(globals));
    engine_settle(engine, library_call(engine, PAGE_MODULE, "load", 0, NULL));

    browser_run(&host.browser);
    engine_finish(engine, RULE_PAGE_DONE, STATUS_OK, NULL);
}
