/*
 * Gives the language's built-ins the names that they have in the real host, whichever QuickJS was
 * linked. What the engine has beyond the host's record is deleted, and what it lacks gets a
 * stub.
 */
#include "base/ascii.h"
#include "host/common/host.h"

/* The record leaves these out. */
static const char of_every_function[] = "constructor length name prototype arguments caller";

/* The library is written for Node 24, so under an older host it must keep what is deleted. */
static void delete_name(struct engine *engine, JSValueConst object, JSAtom name)
{
    if (engine->vm->profile->traits.old_built_ins)
        guard_before_change(engine->guard, object);
    JS_DeleteProperty(engine->vm->js, object, name, 0);
}

/* Returns how many of the recorded names the object has. */
static size_t delete_unrecorded(struct engine *engine, JSValueConst object, struct host_names line)
{
    JSContext *js = engine->vm->js;
    JSPropertyEnum *names = NULL;
    uint32_t count = 0;
    size_t recorded = 0;
    JS_GetOwnPropertyNames(js, &names, &count, object, JS_GPN_STRING_MASK);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = JS_AtomToCString(js, names[i].atom);
        if (host_names_find(line, name, strlen(name)))
            recorded++;
        else if (!str_listed(of_every_function, name, strlen(name)))
            delete_name(engine, object, names[i].atom);
        JS_FreeCString(js, name);
    }
    JS_FreePropertyEnum(js, names, count);
    return recorded;
}

static void match_object(struct engine *engine, JSValueConst object, const char *owner)
{
    const struct host_names line = host_names_of(engine->vm, owner);
    if (JS_IsObject(object) && delete_unrecorded(engine, object, line) < host_names_count(line))
        stubs_defer(engine->stubs, object, owner);
}

/* Consumes the value, which is a class or an object such as Math. */
static void match_with_prototype(struct engine *engine, JSValue value, const char *name)
{
    SCOPED_VALUE(engine->vm->js, prototype, js_own_value(engine->vm->js, value, "prototype"));
    SCOPED char *owner = str_format("%s.prototype", name);
    match_object(engine, value, name);
    match_object(engine, prototype, owner);
    JS_FreeValue(engine->vm->js, value);
}

void built_ins_match_host(struct host *host)
{
    struct engine *engine = &host->engine;
    JSContext *js = engine->vm->js;
    delete_unrecorded(engine, host->vm.global, host_names_of(engine->vm, "global"));

    JSPropertyEnum *names = NULL;
    uint32_t count = 0;
    JS_GetOwnPropertyNames(js, &names, &count, host->vm.global, JS_GPN_STRING_MASK);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = JS_AtomToCString(js, names[i].atom);
        if (ascii_is_upper(name[0]))
            match_with_prototype(engine, JS_GetProperty(js, host->vm.global, names[i].atom), name);
        JS_FreeCString(js, name);
    }
    JS_FreePropertyEnum(js, names, count);
    /* The class above Uint8Array and its like has no global. */
    match_with_prototype(engine, js_take_prototype(js, js_global(js, "Uint8Array")), "TypedArray");
    guard_after_change(engine->guard);
}
