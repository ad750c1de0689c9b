/* Built-ins that QuickJS lacks, or words otherwise than V8. The library has the substance. */
#include "engine/library.h"
#include "engine/record.h"
#include "engine/stand_ins.h"
#include "host/common/host.h"

#include <string.h>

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
    JSValueConst arguments[] = { self, argv[0], argc > 1 ? argv[1] : JS_UNDEFINED,
                                 argc > 2 ? argv[2] : JS_UNDEFINED };
    return library_call(engine_of(js), "common/from-async", "fromAsync", COUNT_OF(arguments),
                        arguments);
}

static NATIVE_DATA(weak_target)
{
    const JSValue target = JS_Call(js, data[0], self, argc, argv);
    if (JS_IsUndefined(target))
        engine_note(engine_of(js), RULE_WEAK_REF, NULL);
    return target;
}

/* The syntax that uses these stops a run, but a program can call such a method itself. */
static void add_symbol(struct engine *engine, const char *name)
{
    JSContext *js = engine->js;
    if (!record_has(engine->profile, "Symbol", name))
        return;
    const JSValue constructor = js_global(js, "Symbol");
    char *text = str_format("Symbol.%s", name);
    JSValue description = JS_NewString(js, text);
    JS_DefinePropertyValueStr(js, constructor, name,
                              JS_Call(js, constructor, JS_UNDEFINED, 1, &description), 0);
    JS_FreeValue(js, description);
    free(text);
    JS_FreeValue(js, constructor);
}

void language_install(struct host *host)
{
    JSContext *js = host->engine.js;
    for (size_t i = 0; i < COUNT_OF(localised); i++)
        js_wrap_inherited(js, localised[i].class_name, localised[i].method, call_localised, (int)i);
    js_wrap_inherited(js, "WeakRef", "deref", weak_target, 0);
    const JSValue array = js_global(js, "Array");
    if (record_has(host->engine.profile, "Array", "fromAsync"))
        js_define_hidden(js, array, "fromAsync",
                         JS_NewCFunction(js, array_from_async, "fromAsync", 1));
    JS_FreeValue(js, array);
    add_symbol(&host->engine, "dispose");
    add_symbol(&host->engine, "asyncDispose");
}

/* `owner` is a global, or the prototype of one. The caller frees the result. */
static JSValue built_in_named(const struct engine *engine, const char *owner)
{
    char *name = mem_copy(owner, strcspn(owner, "."));
    const JSValue global = JS_GetPropertyStr(engine->js, library_scope(engine), name);
    free(name);
    if (!strchr(owner, '.'))
        return global;
    const JSValue prototype = JS_GetPropertyStr(engine->js, global, "prototype");
    JS_FreeValue(engine->js, global);
    return prototype;
}

static void match_each(struct engine *engine, const char *const *owners, size_t count,
                       void (*match)(struct engine *, JSValueConst, const char *))
{
    for (size_t i = 0; i < count; i++) {
        const JSValue built_in = built_in_named(engine, owners[i]);
        match(engine, built_in, owners[i]);
        JS_FreeValue(engine->js, built_in);
    }
}

void language_match_record(struct host *host)
{
    /* QuickJS has more in these than some host has. The library uses none of it. */
    static const char *const ahead[] = { "Promise", "Set", "Map.prototype", "WeakMap.prototype" };
    /* And less in these. tests/test_names.py would find another. */
    static const char *const behind[] = {
        "Atomics",  "Date.prototype",     "Error",
        "Iterator", "Iterator.prototype", "JSON",
        "RegExp",   "Uint8Array",         "Uint8Array.prototype",
    };
    struct engine *engine = &host->engine;
    const JSValue global = JS_GetGlobalObject(engine->js);
    stand_ins_prune(engine, global, "global");
    JS_FreeValue(engine->js, global);
    match_each(engine, ahead, COUNT_OF(ahead), stand_ins_prune);
    match_each(engine, behind, COUNT_OF(behind), stand_ins_defer);
}
