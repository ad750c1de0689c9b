/* Errors and rejections that nobody catches. The page gets an event; the loop goes on. */
#include "host/browser/browser_host.h"

static const char reporting_module[] = "browser/reporting";

/* A program that was written for Node gets a hint. */
static void print(struct vm *vm, JSValueConst error, struct place place, const char *heading)
{
    SCOPED char *summary = host_print_uncaught(host_of(vm->js), error, place, heading);
    if (pattern_find("^ReferenceError: ((set|clear)Immediate|process|require|module|Buffer|global|"
                     "__dirname|__filename) is not defined$",
                     summary, NULL)) {
        char *name = strchr(summary, ' ') + 1;
        *strchr(name, ' ') = '\0';
        report_note(vm, RULE_NODE_ONLY, name);
    }
}

/* Returns whether a listener has dealt with it. */
static bool fire_error_event(struct vm *vm, JSValueConst error, struct place place)
{
    JSContext *js = vm->js;
    const struct file *file = place.script ? place.script->file : program_main(vm->program);
    SCOPED_VALUE(js, name, JS_NewString(js, file->name));
    JSValue arguments[] = {
        error, name, JS_NewUint32(js, place_line(place)),
        JS_NewUint32(js,
                     place.script ? file_column_of(file, place.script->start + place.offset) : 0)
    };
    const JSValue handled =
        library_call(vm, reporting_module, "fireError", COUNT_OF(arguments), arguments);
    const bool prevented = !JS_IsException(handled) && JS_ToBool(js, handled);
    js_discard(js, handled);
    return prevented;
}

static void uncaught(JSContext *js, JSValueConst error)
{
    struct engine *engine = engine_of(js);
    struct browser_host *host = browser_host_of(js);
    const struct place place = origins_of(engine->vm, error);
    bool handled = false;
    errors_note_thrown(engine->errors, error);
    /* An error in an error listener gets no event of its own. */
    if (!host->reporting) {
        host->reporting = true;
        handled = fire_error_event(engine->vm, error, place);
        host->reporting = false;
    }
    if (!handled)
        print(engine->vm, error, place, "Uncaught");
}

static void hand_over(struct engine *engine, const char *function,
                      bool (*take)(struct rejections *, struct rejection *))
{
    struct vm *vm = engine->vm;
    struct browser_host *host = browser_host_of(vm->js);
    JSValue promises = JS_UNDEFINED;
    uint32_t count = 0;
    struct rejection rejection;
    while (take(engine->rejections, &rejection)) {
        vm_push(vm, &host->rejection_places, rejection.place);
        *js_map_at(host->rejection_numbers, rejection.promise) =
            (uint32_t)host->rejection_places.count;
        if (count == 0)
            promises = JS_NewArray(vm->js);
        JS_SetPropertyUint32(vm->js, promises, count++, rejection.promise);
    }
    if (count)
        js_discard(vm->js, library_call(vm, reporting_module, function, 1, &promises));
    JS_FreeValue(vm->js, promises);
}

static bool report_rejections(JSContext *js)
{
    hand_over(engine_of(js), "queueUnhandled", rejections_take_unhandled);
    return false;
}

/* Its task is queued at once, not at the next checkpoint. */
static void report_handled_late(JSContext *js)
{
    hand_over(engine_of(js), "queueHandled", rejections_take_handled_late);
}

const struct host_hooks browser_hooks = {
    .uncaught = uncaught,
    .report_rejections = report_rejections,
    .handled_late = report_handled_late,
    .module_loader = "browser/es-modules",
};

/* (promise, a function that fires the event and returns whether to print) */
static NATIVE(report_rejection)
{
    const struct browser_host *host = browser_host_of(js);
    struct rejections *rejections = engine_of(js)->rejections;
    if (rejections_lack_handler(rejections, argv[0]) &&
        JS_ToBool(js, JS_Call(js, argv[1], JS_UNDEFINED, 0, NULL)) > 0) {
        const uint32_t number = js_map_get(host->rejection_numbers, argv[0]);
        SCOPED_VALUE(js, reason, JS_PromiseResult(js, argv[0]));
        print(vm_of(js), reason, host->rejection_places.items[number - 1], "Uncaught (in promise)");
    }
    /* A handler that a listener has just added is not a late one. */
    rejections_report(rejections, argv[0]);
    return JS_UNDEFINED;
}

static NATIVE(report_error)
{
    uncaught(js, argv[0]);
    return JS_UNDEFINED;
}

void browser_reporting_install(struct browser_host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("reportRejection", 2, report_rejection),
    };
    static const JSCFunctionListEntry globals[] = { JS_CFUNC_DEF("reportError", 1, report_error) };
    host->rejection_numbers = vm_new_map(&host->host.vm);
    JS_DEFINE_ALL(host->host.vm.js, host->host.vm.natives, natives);
    host_define_globals(&host->host, globals, COUNT_OF(globals));
}
