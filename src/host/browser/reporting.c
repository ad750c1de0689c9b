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

/* Returns whether it has been dealt with. An error in an error listener gets no event of its own.
 */
static bool fire_error(struct vm *vm, int argc, JSValueConst *argv)
{
    struct browser_host *host = browser_host_of(vm->js);
    if (host->reporting)
        return false;
    host->reporting = true;
    const JSValue handled = library_call(vm, reporting_module, "fireError", argc, argv);
    host->reporting = false;
    const bool prevented = !JS_IsException(handled) && JS_ToBool(vm->js, handled);
    js_discard(vm->js, handled);
    return prevented;
}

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
    return fire_error(vm, COUNT_OF(arguments), arguments);
}

static void uncaught(JSContext *js, JSValueConst error)
{
    struct engine *engine = engine_of(js);
    struct vm *vm = engine->vm;
    const struct worker_setup *worker = host_of(js)->setup->worker;
    const struct place place = origins_of(vm, error);
    /* What a module throws before any statement has run is a failure to load it or its imports. */
    const bool has_failed_to_load = worker && worker->is_module && !vm->sites.current;
    errors_note_thrown(engine->errors, error);
    if (has_failed_to_load)
        js_discard(js, library_call(vm, WEB_WORKER_SCOPE, "passErrorOn", 0, NULL));
    if (has_failed_to_load || !fire_error_event(vm, error, place))
        print(vm, error, place, "Uncaught");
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

/* (filename, line, column, message). The error itself stays in the worker. */
static NATIVE(report_worker_error)
{
    struct vm *vm = vm_of(js);
    JSValueConst arguments[] = { JS_NULL, argv[0], argv[1], argv[2], argv[3] };
    if (fire_error(vm, COUNT_OF(arguments), arguments))
        return JS_UNDEFINED;
    SCOPED char *file = js_string(js, argv[0]);
    SCOPED char *message = js_string(js, argv[3]);
    SCOPED char *report = str_format("%s\n    at %s:%u\n", message, file, js_uint(js, argv[1]));
    engine_print(engine_of(js), STREAM_ERROR, report, strlen(report));
    if (host_of(js)->scenario->is_searched)
        loop_emit_aside(vm->loop, (struct event){ .kind = EVENT_NOTE,
                                                  .rule = RULE_UNCAUGHT,
                                                  .text = writer_name(
                                                      vm->writer, message + strlen("Uncaught ")) });
    return JS_UNDEFINED;
}

void browser_reporting_install(struct browser_host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("reportRejection", 2, report_rejection),
        JS_CFUNC_DEF("reportWorkerError", 4, report_worker_error),
    };
    static const JSCFunctionListEntry globals[] = { JS_CFUNC_DEF("reportError", 1, report_error) };
    host->rejection_numbers = vm_new_map(&host->host.vm);
    JS_DEFINE_ALL(host->host.vm.js, host->host.vm.natives, natives);
    host_define_globals(&host->host, globals, COUNT_OF(globals));
}
