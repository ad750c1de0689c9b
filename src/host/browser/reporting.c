/* Errors and rejections that nobody catches. The page gets an event; the loop goes on. */
#include "engine/compat/errors.h"
#include "engine/jobs/rejections.h"
#include "engine/vm/library.h"
#include "engine/vm/origins.h"
#include "host/browser/browser_host.h"

#include <string.h>

static const char reporting_module[] = "browser/reporting";

static void hint_at_node(struct engine *engine, const char *summary)
{
    static const char prefix[] = "ReferenceError: ";
    if (!str_starts(summary, prefix) || !str_ends(summary, " is not defined"))
        return;
    const char *name = summary + sizeof(prefix) - 1;
    const size_t bytes = strcspn(name, " ");
    if (str_listed(
            "setImmediate clearImmediate process require module Buffer global __dirname __filename",
            name, bytes)) {
        char *copy = mem_copy(name, bytes);
        engine_note(engine, RULE_NODE_ONLY, copy);
        free(copy);
    }
}

static void print(struct engine *engine, JSValueConst error, struct place place,
                  const char *heading)
{
    char *summary = host_print_uncaught(host_of(engine->js), error, place, heading);
    hint_at_node(engine, summary);
    free(summary);
}

/* Returns whether a listener has dealt with it. */
static bool fire_error_event(struct engine *engine, JSValueConst error, struct place place)
{
    JSContext *js = engine->js;
    const struct file *file = place.script ? place.script->file : program_main(engine->program);
    JSValue arguments[] = {
        error, JS_NewString(js, file->name), JS_NewUint32(js, place_line(place)),
        JS_NewUint32(js,
                     place.script ? file_column_of(file, place.script->start + place.offset) : 0)
    };
    const JSValue handled =
        library_call(engine, reporting_module, "fireError", COUNT_OF(arguments), arguments);
    const bool prevented = !JS_IsException(handled) && JS_ToBool(js, handled);
    js_discard(js, handled);
    JS_FreeValue(js, arguments[1]);
    return prevented;
}

static void uncaught(struct engine *engine, JSValueConst error)
{
    struct browser_host *host = browser_host_of(engine->js);
    const struct place place = origins_of(engine, error);
    bool handled = false;
    errors_note_thrown(engine, error);
    /* An error in an error listener gets no event of its own. */
    if (!host->reporting) {
        host->reporting = true;
        handled = fire_error_event(engine, error, place);
        host->reporting = false;
    }
    if (!handled)
        print(engine, error, place, "Uncaught");
}

static void hand_over(struct engine *engine, const char *function,
                      bool (*take)(struct engine *, struct rejection *))
{
    struct browser_host *host = browser_host_of(engine->js);
    JSValue promises = JS_UNDEFINED;
    uint32_t count = 0;
    struct rejection rejection;
    while (take(engine, &rejection)) {
        const void *address = JS_VALUE_GET_PTR(rejection.promise);
        vec_push(&host->rejection_places, rejection.place);
        *map_at(&host->rejection_numbers, &address, sizeof(address)) =
            (uint32_t)host->rejection_places.count;
        if (count == 0)
            promises = JS_NewArray(engine->js);
        JS_SetPropertyUint32(engine->js, promises, count++, rejection.promise);
    }
    if (count)
        js_discard(engine->js, library_call(engine, reporting_module, function, 1, &promises));
    JS_FreeValue(engine->js, promises);
}

static bool report_rejections(struct engine *engine)
{
    hand_over(engine, "queueUnhandled", rejections_take_unhandled);
    return false;
}

/* Its task is queued at once, not at the next checkpoint. */
static void report_handled_late(struct engine *engine)
{
    hand_over(engine, "queueHandled", rejections_take_handled_late);
}

const struct host_hooks browser_hooks = {
    .uncaught = uncaught,
    .report_rejections = report_rejections,
    .handled_late = report_handled_late,
    .module_loader = "browser/es-modules",
};

static NATIVE(still_unhandled)
{
    return JS_NewBool(js, rejections_lack_handler(engine_of(js), argv[0]));
}

static NATIVE(mark_reported)
{
    rejections_report(engine_of(js), argv[0]);
    return JS_UNDEFINED;
}

static NATIVE(print_rejection)
{
    const struct browser_host *host = browser_host_of(js);
    const void *address = JS_VALUE_GET_PTR(argv[0]);
    const uint32_t number = map_get(&host->rejection_numbers, &address, sizeof(address));
    const JSValue reason = JS_PromiseResult(js, argv[0]);
    print(engine_of(js), reason,
          number ? host->rejection_places.items[number - 1] : (struct place){ 0 },
          "Uncaught (in promise)");
    JS_FreeValue(js, reason);
    return JS_UNDEFINED;
}

static NATIVE(report_error)
{
    uncaught(engine_of(js), argv[0]);
    return JS_UNDEFINED;
}

void browser_reporting_install(struct browser_host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("stillUnhandled", 1, still_unhandled),
        JS_CFUNC_DEF("markReported", 1, mark_reported),
        JS_CFUNC_DEF("printRejection", 1, print_rejection),
    };
    static const JSCFunctionListEntry globals[] = { JS_CFUNC_DEF("reportError", 1, report_error) };
    JS_DEFINE_ALL(host->host.engine.js, host->host.engine.natives, natives);
    host_define_globals(&host->host, globals, COUNT_OF(globals));
}
