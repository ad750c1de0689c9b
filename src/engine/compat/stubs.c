#include "engine/compat/stubs.h"

#include "base/ascii.h"
#include "engine/compat/builtin_guard.h"
#include "engine/vm/host_names.h"
#include "engine/vm/library.h"

#include <string.h>

struct link {
    JSValue object;
    JSValue owner;
    struct record_line line;
    struct map supplied; /* the names that are no longer owed */
    bool settled;
};

struct stand_ins {
    JSClassID class;
    VEC(struct link *) links;
    struct map numbers; /* from an object's address to its place in `links`, from 1 */
};

/* NULL for a value that is owed nothing. */
static struct link *link_of(const struct engine *engine, JSValueConst object)
{
    const struct stand_ins *stand_ins = engine->stand_ins;
    const void *address = JS_IsObject(object) ? JS_VALUE_GET_PTR(object) : NULL;
    const uint32_t number = map_get(&stand_ins->numbers, &address, sizeof(address));
    struct link *link = number ? stand_ins->links.items[number - 1] : NULL;
    return link && !link->settled ? link : NULL;
}

/* 1 when the object has gained the name, 0 when it was not owed, and -1 for an exception. */
static int supply(struct engine *engine, struct link *link, const char *name, size_t bytes)
{
    JSContext *js = engine->js;
    if (!record_entry(link->line, name, bytes) || (*map_at(&link->supplied, name, bytes))++)
        return 0;
    JSValue arguments[] = { link->object, link->owner, JS_NewStringLen(js, name, bytes) };
    const JSValue gained =
        library_call(engine, "common/names", "supply", COUNT_OF(arguments), arguments);
    JS_FreeValue(js, arguments[2]);
    if (!JS_IsException(gained))
        return JS_ToBool(js, gained);
    /* A stack overflow can strike here, and a later try must start afresh. */
    *map_at(&link->supplied, name, bytes) = 0;
    return -1;
}

/* data: the object and the name. Reads the member, or with an argument sets it. */
static NATIVE_DATA(forward)
{
    const JSAtom name = JS_ValueToAtom(js, data[1]);
    JSValue result = JS_UNDEFINED;
    if (!argc)
        result = JS_GetPropertyInternal(js, data[0], name, self, false);
    else if (JS_SetPropertyInternal(js, data[0], name, JS_DupValue(js, argv[0]), self, 0) < 0)
        result = JS_EXCEPTION;
    JS_FreeAtom(js, name);
    return result;
}

/* The engine has passed the object by now, so this one lookup is sent back to it. */
static int get_own_property(JSContext *js, JSPropertyDescriptor *property, JSValueConst self,
                            JSAtom atom)
{
    struct link *link = JS_GetOpaque(self, JS_GetClassID(self));
    JSValue data[] = { link->object, JS_AtomToValue(js, atom) };
    size_t bytes;
    const char *name = JS_IsString(data[1]) ? JS_ToCStringLen(js, &bytes, data[1]) : NULL;
    const int found = name ? supply(engine_of(js), link, name, bytes) : 0;
    if (found > 0 && property) {
        const JSValue accessor = JS_NewCFunctionData(js, forward, 0, 0, COUNT_OF(data), data);
        *property = (JSPropertyDescriptor){ JS_PROP_GETSET | JS_PROP_CONFIGURABLE, JS_UNDEFINED,
                                            accessor, JS_DupValue(js, accessor) };
    }
    JS_FreeCString(js, name);
    JS_FreeValue(js, data[1]);
    return found;
}

void stand_ins_defer(struct engine *engine, JSValueConst object, const char *owner)
{
    JSContext *js = engine->js;
    struct stand_ins *stand_ins = engine->stand_ins;
    const struct record_line line = record_line(engine->profile, owner);
    if (!line.start)
        return;
    struct link *link = mem_alloc(sizeof(*link));
    *link = (struct link){ JS_DupValue(js, object), JS_NewString(js, owner), .line = line };
    vec_push(&stand_ins->links, link);
    const void *address = JS_VALUE_GET_PTR(object);
    *map_at(&stand_ins->numbers, &address, sizeof(address)) = (uint32_t)stand_ins->links.count;

    const JSValue above = JS_GetPrototype(js, object);
    const JSValue hidden = JS_NewObjectProtoClass(js, above, stand_ins->class);
    JS_SetOpaque(hidden, link);
    JS_SetPrototype(js, object, hidden);
    JS_FreeValue(js, hidden);
    JS_FreeValue(js, above);
}

bool stand_ins_are_deferred(const struct engine *engine, JSValueConst object)
{
    return link_of(engine, object);
}

JSValue stand_ins_skip_link(struct engine *engine, JSValue prototype)
{
    if (JS_GetClassID(prototype) != engine->stand_ins->class)
        return prototype;
    const JSValue above = JS_GetPrototype(engine->js, prototype);
    JS_FreeValue(engine->js, prototype);
    return above;
}

void stand_ins_settle(struct engine *engine, JSValueConst object)
{
    JSContext *js = engine->js;
    struct link *link = link_of(engine, object);
    if (!link)
        return;
    link->settled = true;
    for (const char *at = link->line.start; at < link->line.end; at += strcspn(at, " \n")) {
        at++;
        if (*at != '^' && supply(engine, link, at, strcspn(at, ":")) < 0)
            js_discard(js, JS_EXCEPTION);
    }
    const JSValue above = stand_ins_skip_link(engine, JS_GetPrototype(js, object));
    if (JS_SetPrototype(js, object, above) < 0)
        js_discard(js, JS_EXCEPTION);
    JS_FreeValue(js, above);
}

void stand_ins_settle_named(struct engine *engine, const char *text, size_t size)
{
    const JSValue global = JS_GetGlobalObject(engine->js);
    struct link *link = memmem(text, size, "var", strlen("var")) ? link_of(engine, global) : NULL;
    for (size_t start = 0, end = 0; link && start < size; start = ++end) {
        while (end < size && ascii_is_alnum(text[end]))
            end++;
        if (end > start && supply(engine, link, text + start, end - start) < 0)
            js_discard(engine->js, JS_EXCEPTION);
    }
    JS_FreeValue(engine->js, global);
}

JSClassID stand_ins_class(const struct engine *engine)
{
    return engine->stand_ins->class;
}

/* (owner, name): its kind. Without a name, all the owner's entries. */
static NATIVE(recorded)
{
    char *owner = js_string(js, argv[0]);
    const struct record_line line = record_line(engine_of(js)->profile, owner);
    free(owner);
    if (!line.start)
        return JS_UNDEFINED;
    if (JS_IsUndefined(argv[1]))
        return JS_NewStringLen(js, line.start + 1, (size_t)(line.end - line.start - 1));
    char *name = js_string(js, argv[1]);
    const char *kind = record_entry(line, name, strlen(name));
    free(name);
    return kind ? JS_NewStringLen(js, kind, strcspn(kind, " \n")) : JS_UNDEFINED;
}

/* (object, owner). A browser's own work never calls what a page has put in a prototype. */
static NATIVE(defer_names)
{
    struct engine *engine = engine_of(js);
    char *owner = js_string(js, argv[1]);
    stand_ins_defer(engine, argv[0], owner);
    if (engine->profile->traits.in_browser && str_ends(owner, ".prototype"))
        shield_add(engine, argv[0]);
    free(owner);
    return JS_UNDEFINED;
}

void stand_ins_init(struct engine *engine)
{
    static JSClassExoticMethods exotic = { .get_own_property = get_own_property };
    static const JSClassDef class = { "Object", .exotic = &exotic };
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("recorded", 2, recorded),
        JS_CFUNC_DEF("deferNames", 2, defer_names),
    };
    engine->stand_ins = mem_alloc(sizeof(*engine->stand_ins));
    JS_NewClass(engine->runtime, JS_NewClassID(&engine->stand_ins->class), &class);
    JS_DEFINE_ALL(engine->js, engine->natives, natives);
}
