/* Built-ins that QuickJS lacks, or words otherwise than V8. The library has the substance. */
#include "host/common/host.h"

enum {
    MOST_LOCALE_ARGUMENTS = 3
};

/* Each is an export of common/locale, which takes the receiver first and the original second. */
static const struct {
    const char *owner;
    const char *method;
    const char *export;
} localised[] = {
    { "Number.prototype", "toLocaleString", "number" },
    { "BigInt.prototype", "toLocaleString", "number" },
    { "String.prototype", "localeCompare", "compare" },
    { "Date.prototype", "toLocaleString", "dayAndTime" },
    { "Date.prototype", "toLocaleDateString", "day" },
    { "Date.prototype", "toLocaleTimeString", "time" },
    { "Date.prototype", "toString", "withZone" },
    { "Date.prototype", "toTimeString", "withZone" },
};

static NATIVE_DATA(call_localised)
{
    JSValueConst arguments[2 + MOST_LOCALE_ARGUMENTS] = { self, data[0] };
    const int count = MIN(argc, MOST_LOCALE_ARGUMENTS);
    for (int i = 0; i < count; i++)
        arguments[2 + i] = argv[i];
    return library_call(vm_of(js), "common/locale", localised[magic].export, 2 + count, arguments);
}

static NATIVE(array_from_async)
{
    JSValueConst arguments[] = { self, argv[0], argc > 1 ? argv[1] : JS_UNDEFINED,
                                 argc > 2 ? argv[2] : JS_UNDEFINED };
    return library_call(vm_of(js), "common/from-async", "fromAsync", COUNT_OF(arguments),
                        arguments);
}

/*
 * QuickJS frees an object as soon as nothing refers to it. V8 waits for a collection, which a short
 * program never sees, so whatever is held weakly is kept here to the end of the run.
 */
static void keep_alive(JSContext *js, JSValueConst target)
{
    (void)JS_DupValue(js, target);
    report_note(vm_of(js), RULE_WEAK_REF, NULL);
}

static NATIVE_DATA(construct_weak_ref)
{
    if (!JS_IsConstructor(js, self))
        return JS_Call(js, data[0], self, argc, argv);
    keep_alive(js, argv[0]);
    return JS_CallConstructor2(js, data[0], self, argc, argv);
}

static NATIVE_DATA(register_for_finalization)
{
    keep_alive(js, argv[0]);
    return JS_Call(js, data[0], self, argc, argv);
}

/* The syntax that uses these stops a run, but a program can call such a method itself. */
static void add_symbol(struct vm *vm, const char *name)
{
    JSContext *js = vm->js;
    if (!host_names_has(vm, "Symbol", name))
        return;
    SCOPED_VALUE(js, constructor, js_global(js, "Symbol"));
    SCOPED char *text = str_format("Symbol.%s", name);
    SCOPED_VALUE(js, description, JS_NewString(js, text));
    JS_DefinePropertyValueStr(js, constructor, name,
                              JS_Call(js, constructor, JS_UNDEFINED, 1, &description), 0);
}

/* (message) */
static NATIVE(doubt_wording)
{
    SCOPED char *message = js_string(js, argv[0]);
    errors_doubt_wording(engine_of(js)->errors, message);
    return JS_UNDEFINED;
}

void language_install(struct host *host)
{
    static const JSCFunctionListEntry natives[] = { JS_CFUNC_DEF("doubtWording", 1,
                                                                 doubt_wording) };
    JSContext *js = host->vm.js;
    JS_DEFINE_ALL(js, host->vm.natives, natives);
    for (size_t i = 0; i < COUNT_OF(localised); i++)
        js_wrap(js, localised[i].owner, localised[i].method, call_localised, (int)i);
    js_wrap_constructor(js, "WeakRef", construct_weak_ref);
    js_wrap(js, "FinalizationRegistry.prototype", "register", register_for_finalization, 0);
    SCOPED_VALUE(js, array, js_global(js, "Array"));
    if (host_names_has(&host->vm, "Array", "fromAsync"))
        js_define_hidden(js, array, "fromAsync",
                         JS_NewCFunction(js, array_from_async, "fromAsync", 1));
    add_symbol(&host->vm, "dispose");
    add_symbol(&host->vm, "asyncDispose");
}
