/* Built-ins that QuickJS lacks, or words otherwise than V8. The library has the substance. */
#include "engine/library.h"
#include "host/common/host.h"

enum {
    MOST_LOCALE_ARGUMENTS = 3
};

/* Each is an export of common/locale, which takes the receiver first and the original second. */
static const struct {
    const char *class_name;
    const char *method;
    const char *export;
} localised[] = {
    { "Number", "toLocaleString", "number" },     { "String", "localeCompare", "compare" },
    { "Date", "toLocaleString", "unpadded" },     { "Date", "toLocaleDateString", "unpadded" },
    { "Date", "toLocaleTimeString", "unpadded" }, { "Date", "toString", "withZone" },
    { "Date", "toTimeString", "withZone" },
};

static NATIVE_DATA(call_localised)
{
    JSValueConst arguments[2 + MOST_LOCALE_ARGUMENTS] = { self, data[0] };
    const int count = MIN(argc, MOST_LOCALE_ARGUMENTS);
    for (int i = 0; i < count; i++)
        arguments[2 + i] = argv[i];
    return library_call(engine_of(js), "common/locale", localised[magic].export, 2 + count,
                        arguments);
}

static NATIVE(array_from_async)
{
    return library_call(engine_of(js), "common/from-async", "fromAsync", argc, argv);
}

static NATIVE_DATA(weak_target)
{
    const JSValue target = JS_Call(js, data[0], self, argc, argv);
    if (JS_IsUndefined(target))
        engine_note(engine_of(js), RULE_WEAK_REF, NULL);
    return target;
}

void language_install(struct host *host)
{
    JSContext *js = host->engine.js;
    for (size_t i = 0; i < COUNT_OF(localised); i++)
        js_wrap_inherited(js, localised[i].class_name, localised[i].method, call_localised, (int)i);
    js_wrap_inherited(js, "WeakRef", "deref", weak_target, 0);
    if (host->scenario->host == HOST_NODE10)
        return;
    const JSValue array = js_global(js, "Array");
    js_define_hidden(js, array, "fromAsync", JS_NewCFunction(js, array_from_async, "fromAsync", 1));
    JS_FreeValue(js, array);
}
