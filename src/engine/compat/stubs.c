#include "engine/compat/stubs.h"

#include "base/ascii.h"

struct link {
    JSValue object;
    JSValue owner;
    struct host_names line;
    struct map *supplied; /* the names that are no longer owed */
    bool is_complete;
};

struct stubs {
    struct vm *vm;
    JSClassID class;
    RUN_VEC(struct link *) links;
    struct map *numbers; /* from an object's address to its place in `links`, from 1 */
};

/* NULL for a value that is owed nothing. */
static struct link *link_of(const struct stubs *stubs, JSValueConst object)
{
    const uint32_t number = js_map_get(stubs->numbers, object);
    struct link *link = number ? stubs->links.items[number - 1] : NULL;
    return link && !link->is_complete ? link : NULL;
}

/* 1 when the object has gained the name, 0 when it was not owed, and -1 for an exception. */
static int supply(struct vm *vm, struct link *link, const char *name, size_t bytes)
{
    JSContext *js = vm->js;
    if (!host_names_find(link->line, name, bytes) || (*map_at(link->supplied, name, bytes))++)
        return 0;
    JSValue arguments[] = { link->object, link->owner, JS_NewStringLen(js, name, bytes) };
    const JSValue gained =
        library_call(vm, "common/names", "supply", COUNT_OF(arguments), arguments);
    JS_FreeValue(js, arguments[2]);
    if (!JS_IsException(gained))
        return JS_ToBool(js, gained);
    /* A stack overflow can strike here, and a later try must start afresh. */
    *map_at(link->supplied, name, bytes) = 0;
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
    const int found = name ? supply(vm_of(js), link, name, bytes) : 0;
    if (found > 0 && property) {
        const JSValue accessor = JS_NewCFunctionData(js, forward, 0, 0, COUNT_OF(data), data);
        *property = (JSPropertyDescriptor){ JS_PROP_GETSET | JS_PROP_CONFIGURABLE, JS_UNDEFINED,
                                            accessor, JS_DupValue(js, accessor) };
    }
    JS_FreeCString(js, name);
    JS_FreeValue(js, data[1]);
    return found;
}

void stubs_defer(struct stubs *stubs, JSValueConst object, const char *owner)
{
    JSContext *js = stubs->vm->js;
    const struct host_names line = host_names_of(stubs->vm, owner);
    if (!line.start)
        return;
    struct link *link =
        vm_new(stubs->vm, struct link, JS_DupValue(js, object), JS_NewString(js, owner),
               .line = line, .supplied = vm_new_map(stubs->vm));
    vm_push(stubs->vm, &stubs->links, link);
    *js_map_at(stubs->numbers, object) = (uint32_t)stubs->links.count;

    SCOPED_VALUE(js, above, JS_GetPrototype(js, object));
    SCOPED_VALUE(js, hidden, JS_NewObjectProtoClass(js, above, stubs->class));
    JS_SetOpaque(hidden, link);
    JS_SetPrototype(js, object, hidden);
}

bool stubs_are_deferred(const struct stubs *stubs, JSValueConst object)
{
    return link_of(stubs, object);
}

JSValue stubs_skip_link(struct stubs *stubs, JSValue prototype)
{
    return JS_GetClassID(prototype) == stubs->class ? js_take_prototype(stubs->vm->js, prototype)
                                                    : prototype;
}

void stubs_supply_all(struct stubs *stubs, JSValueConst object)
{
    JSContext *js = stubs->vm->js;
    struct link *link = link_of(stubs, object);
    if (!link)
        return;
    link->is_complete = true;
    for (const char *at = link->line.start; at < link->line.end; at += strcspn(at, " \n")) {
        at++;
        if (*at != '^' && supply(stubs->vm, link, at, strcspn(at, ":")) < 0)
            js_discard(js, JS_EXCEPTION);
    }
    SCOPED_VALUE(js, above, stubs_skip_link(stubs, JS_GetPrototype(js, object)));
    if (JS_SetPrototype(js, object, above) < 0)
        js_discard(js, JS_EXCEPTION);
}

void stubs_supply_named(struct stubs *stubs, const char *text, size_t size)
{
    struct vm *vm = stubs->vm;
    struct link *link =
        memmem(text, size, "var", strlen("var")) ? link_of(stubs, vm->global) : NULL;
    for (size_t start = 0, end = 0; link && start < size; start = ++end) {
        while (end < size && ascii_is_alnum(text[end]))
            end++;
        if (end > start && supply(vm, link, text + start, end - start) < 0)
            js_discard(vm->js, JS_EXCEPTION);
    }
}

JSClassID stubs_class(const struct stubs *stubs)
{
    return stubs->class;
}

/* (owner, name): its kind. Without a name, all the owner's entries. */
static NATIVE(recorded)
{
    SCOPED char *owner = js_string(js, argv[0]);
    const struct host_names line = host_names_of(vm_of(js), owner);
    if (!line.start)
        return JS_UNDEFINED;
    if (JS_IsUndefined(argv[1]))
        return JS_NewStringLen(js, line.start + 1, (size_t)(line.end - line.start - 1));
    SCOPED char *name = js_string(js, argv[1]);
    const char *kind = host_names_find(line, name, strlen(name));
    return kind ? JS_NewStringLen(js, kind, strcspn(kind, " \n")) : JS_UNDEFINED;
}

struct stubs *stubs_new(struct vm *vm)
{
    static const JSClassExoticMethods exotic = { .get_own_property = get_own_property };
    static const JSClassDef class = { "Object", .exotic = (JSClassExoticMethods *)&exotic };
    struct stubs *stubs = vm_new(vm, struct stubs, .vm = vm, .numbers = vm_new_map(vm));
    JS_NewClass(vm->runtime, JS_NewClassID(&stubs->class), &class);
    js_define_hidden(vm->js, vm->natives, "recorded",
                     JS_NewCFunction(vm->js, recorded, "recorded", 2));
    return stubs;
}
