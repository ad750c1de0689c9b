#include "engine/compat/builtin_guard.h"

#include "engine/compat/stubs.h"
#include "engine/vm/library.h"

#include <string.h>

/* A member as one side sees it. It owns its values. */
struct view {
    bool exists;
    JSPropertyDescriptor property;
};

struct member {
    JSValueConst object;
    JSAtom name;
    struct view ours;
    struct view theirs; /* while it is covered */
    JSValue cover;      /* the accessor, once there has been one */
    bool covered;
    bool matters;  /* to the library: it is a method, or would be found in place of nothing */
    bool converts; /* like toString, it is the program's to choose even where a host calls it */
};

struct built_in {
    JSValueConst object;
    VEC(struct member *) members; /* from the first change on */
};

struct shield {
    struct map numbers; /* from an object's address to its place in `all`, from 1 */
    VEC(struct built_in *) all;
    VEC(struct built_in *) changed;
    VEC(struct member *) ever_covered;
    JSValue root; /* Object.prototype, once the language's built-ins are listed */
};

static struct built_in *find(const struct shield *shield, JSValueConst value)
{
    const void *address = JS_VALUE_GET_PTR(value);
    const uint32_t number = map_get(&shield->numbers, &address, sizeof(address));
    return number ? shield->all.items[number - 1] : NULL;
}

void shield_add(struct engine *engine, JSValueConst object)
{
    struct shield *shield = engine->shield;
    struct built_in *built_in = mem_alloc(sizeof(*built_in));
    built_in->object = JS_DupValue(engine->js, object);
    vec_push(&shield->all, built_in);
    const void *address = JS_VALUE_GET_PTR(object);
    *map_at(&shield->numbers, &address, sizeof(address)) = (uint32_t)shield->all.count;
}

/* Consumes the value. */
static void add_with_prototypes(struct engine *engine, JSValue value)
{
    while (JS_IsObject(value) && !find(engine->shield, value)) {
        shield_add(engine, value);
        const JSValue above = JS_GetPrototype(engine->js, value);
        JS_FreeValue(engine->js, value);
        value = above;
    }
    JS_FreeValue(engine->js, value);
}

static void list_language(struct engine *engine)
{
    JSContext *js = engine->js;
    JSValueConst scope = library_scope(engine);
    const JSValue global = JS_GetGlobalObject(js);
    JSPropertyEnum *names = NULL;
    uint32_t count = 0;
    JS_GetOwnPropertyNames(js, &names, &count, scope, JS_GPN_STRING_MASK);
    for (uint32_t i = 0; i < count; i++) {
        const JSValue value = JS_GetProperty(js, scope, names[i].atom);
        if (!JS_SameValue(js, value, global)) {
            add_with_prototypes(engine, js_own_value(js, value, "prototype"));
            add_with_prototypes(engine, JS_DupValue(js, value));
        }
        JS_FreeValue(js, value);
    }
    JS_FreePropertyEnum(js, names, count);
    JS_FreeValue(js, global);
    /* The prototypes of iterators and generators have no global. */
    for (JSClassID class = 1; class < stand_ins_class(engine); class ++)
        add_with_prototypes(engine, JS_GetClassProto(js, class));
    engine->shield->root = JS_GetPrototype(js, engine->natives);
}

static struct built_in *built_in_of(struct engine *engine, JSValueConst value)
{
    if (!JS_IsObject(value))
        return NULL;
    if (JS_IsUndefined(engine->shield->root))
        list_language(engine);
    return find(engine->shield, value);
}

static struct view look(JSContext *js, const struct member *member)
{
    struct view view = { .property = { 0, JS_UNDEFINED, JS_UNDEFINED, JS_UNDEFINED } };
    view.exists = JS_GetOwnProperty(js, &view.property, member->object, member->name) > 0;
    return view;
}

static void view_free(JSContext *js, const struct view *view)
{
    JS_FreeValue(js, view->property.value);
    JS_FreeValue(js, view->property.getter);
    JS_FreeValue(js, view->property.setter);
}

static bool views_agree(JSContext *js, const struct view *a, const struct view *b)
{
    return a->exists == b->exists && JS_SameValue(js, a->property.value, b->property.value) &&
           JS_SameValue(js, a->property.getter, b->property.getter) &&
           JS_SameValue(js, a->property.setter, b->property.setter);
}

/* False when the object is frozen. */
static bool put(JSContext *js, const struct member *member, const struct view *view)
{
    const JSPropertyDescriptor *property = &view->property;
    if (!view->exists)
        return JS_DeleteProperty(js, member->object, member->name, 0) > 0;
    const int parts = property->flags & JS_PROP_GETSET ? JS_PROP_HAS_GET | JS_PROP_HAS_SET
                                                       : JS_PROP_HAS_VALUE | JS_PROP_HAS_WRITABLE;
    return JS_DefineProperty(js, member->object, member->name, property->value, property->getter,
                             property->setter,
                             (property->flags & JS_PROP_C_W_E) | parts | JS_PROP_HAS_CONFIGURABLE |
                                 JS_PROP_HAS_ENUMERABLE) > 0;
}

static JSValue read_through(JSContext *js, const struct member *member, const struct view *view,
                            JSValueConst receiver)
{
    if (!JS_IsUndefined(view->property.getter))
        return JS_Call(js, view->property.getter, receiver, 0, NULL);
    const JSValue above = view->exists ? JS_NULL : JS_GetPrototype(js, member->object);
    if (JS_IsNull(above))
        return JS_DupValue(js, view->property.value);
    const JSValue inherited = JS_GetPropertyInternal(js, above, member->name, receiver, false);
    JS_FreeValue(js, above);
    return inherited;
}

static JSValue write_through(JSContext *js, const struct member *member, struct view *view,
                             JSValueConst receiver, JSValueConst value)
{
    JSPropertyDescriptor *property = &view->property;
    if (!JS_IsUndefined(property->setter))
        return JS_Call(js, property->setter, receiver, 1, &value);
    if (!JS_IsObject(receiver) || (view->exists && !(property->flags & JS_PROP_WRITABLE)))
        return JS_UNDEFINED;
    if (!JS_SameValue(js, receiver, member->object)) {
        const int done = JS_DefinePropertyValue(js, receiver, member->name, JS_DupValue(js, value),
                                                JS_PROP_C_W_E);
        return done < 0 ? JS_EXCEPTION : JS_UNDEFINED;
    }
    JS_FreeValue(js, property->value);
    property->value = JS_DupValue(js, value);
    property->flags = view->exists ? property->flags : JS_PROP_C_W_E;
    view->exists = true;
    return JS_UNDEFINED;
}

/* data: the member's place in `ever_covered`. Reads it, or with an argument sets it. */
static NATIVE_DATA(access_covered)
{
    const struct engine *engine = engine_of(js);
    struct member *member = engine->shield->ever_covered.items[JS_VALUE_GET_INT(data[0])];
    const enum asker asker = library_asker(engine);
    const bool is_ours =
        asker == ASKER_LIBRARY || (asker == ASKER_BUILT_IN_FOR_LIBRARY && !member->converts);
    struct view *view = is_ours ? &member->ours : &member->theirs;
    return argc ? write_through(js, member, view, self, argv[0])
                : read_through(js, member, view, self);
}

static bool put_cover(struct engine *engine, struct member *member)
{
    struct shield *shield = engine->shield;
    if (JS_IsUndefined(member->cover)) {
        JSValue number = JS_NewInt32(engine->js, (int32_t)shield->ever_covered.count);
        member->cover = JS_NewCFunctionData(engine->js, access_covered, 0, 0, 1, &number);
        vec_push(&shield->ever_covered, member);
    }
    const int flags = JS_PROP_GETSET | JS_PROP_CONFIGURABLE |
                      (member->theirs.property.flags & JS_PROP_ENUMERABLE);
    const struct view cover = { true, { flags, JS_UNDEFINED, member->cover, member->cover } };
    return put(engine->js, member, &cover);
}

static bool is_named(JSContext *js, JSAtom atom, const char *names)
{
    const char *name = JS_AtomToCString(js, atom);
    const bool is_listed = name && str_listed(names, name, strlen(name));
    JS_FreeCString(js, name);
    return is_listed;
}

static bool hides_something(struct engine *engine, const struct member *member)
{
    const JSValue above = JS_GetPrototype(engine->js, member->object);
    const bool hides = JS_SameValue(engine->js, member->object, engine->shield->root) ||
                       (JS_IsObject(above) && JS_HasProperty(engine->js, above, member->name) > 0);
    JS_FreeValue(engine->js, above);
    return hides;
}

static void add_member(struct engine *engine, struct built_in *built_in, JSAtom name, bool is_ours)
{
    JSContext *js = engine->js;
    struct member *member = mem_alloc(sizeof(*member));
    const struct view absent = { .property = { 0, JS_UNDEFINED, JS_UNDEFINED, JS_UNDEFINED } };
    *member = (struct member){
        .object = built_in->object,
        .name = JS_DupAtom(js, name),
        .theirs = absent,
        .cover = JS_UNDEFINED,
        .converts = is_named(js, name, "toString valueOf toJSON Symbol.toPrimitive"),
    };
    member->ours = is_ours ? look(js, member) : absent;
    const JSPropertyDescriptor *ours = &member->ours.property;
    const bool is_code = JS_IsFunction(js, ours->value) || ours->flags & JS_PROP_GETSET;
    member->matters =
        is_ours ? is_code && !is_named(js, name, "constructor") : hides_something(engine, member);
    vec_push(&built_in->members, member);
}

/* Those that are there before a change are the library's, and those after it the program's. */
static void add_new_members(struct engine *engine, struct built_in *built_in, bool are_ours)
{
    JSPropertyEnum *names = NULL;
    uint32_t count = 0;
    JS_GetOwnPropertyNames(engine->js, &names, &count, built_in->object,
                           JS_GPN_STRING_MASK | JS_GPN_SYMBOL_MASK);
    for (uint32_t i = 0; i < count; i++) {
        bool is_known = false;
        vec_each (struct member *const, member, &built_in->members)
            is_known |= (*member)->name == names[i].atom;
        if (!is_known)
            add_member(engine, built_in, names[i].atom, are_ours);
    }
    JS_FreePropertyEnum(engine->js, names, count);
}

/* Leaves the object as the program believes it to be. */
static void uncover(JSContext *js, const struct built_in *built_in)
{
    vec_each (struct member *const, each, &built_in->members) {
        struct member *member = *each;
        if (!member->covered)
            continue;
        const struct view now = look(js, member);
        const bool is_gone = !JS_SameValue(js, now.property.getter, member->cover);
        member->covered = !is_gone && !put(js, member, &member->theirs);
        view_free(js, &now);
    }
}

static void cover(struct engine *engine, struct built_in *built_in)
{
    JSContext *js = engine->js;
    add_new_members(engine, built_in, false);
    vec_each (struct member *const, each, &built_in->members) {
        struct member *member = *each;
        if (!member->matters || member->covered)
            continue;
        view_free(js, &member->theirs);
        member->theirs = look(js, member);
        member->covered =
            !views_agree(js, &member->ours, &member->theirs) && put_cover(engine, member);
    }
}

bool shield_before_change(struct engine *engine, JSValueConst value)
{
    struct built_in *built_in = built_in_of(engine, value);
    if (built_in && !built_in->members.count) {
        stand_ins_settle(engine, value);
        add_new_members(engine, built_in, true);
        vec_push(&engine->shield->changed, built_in);
    }
    return built_in;
}

void shield_after_change(struct engine *engine)
{
    vec_each (struct built_in *const, built_in, &engine->shield->changed) {
        uncover(engine->js, *built_in);
        cover(engine, *built_in);
    }
}

static JSValue make(JSContext *js, const struct reflective_call *call)
{
    return JS_Call(js, call->function, call->self, call->count, call->arguments);
}

/*
 * What the library is to see of a covered member during a call, or NULL to leave it. The program's
 * additions show, as in the console; but one to Object.prototype would be taken for a part of any
 * descriptor.
 */
static const struct view *view_for_library(const struct engine *engine, const struct member *member,
                                           JSValueConst object)
{
    if (!member->covered)
        return NULL;
    if (JS_SameValue(engine->js, member->object, object))
        return member->ours.exists ? &member->ours : &member->theirs;
    const bool is_on_root = JS_SameValue(engine->js, member->object, engine->shield->root);
    return is_on_root && !member->ours.exists ? &member->ours : NULL;
}

static JSValue reflect_for_library(struct engine *engine, const struct reflective_call *call)
{
    VEC(struct member *) lifted = { 0 };
    vec_each (struct member *const, member, &engine->shield->ever_covered) {
        const struct view *view = view_for_library(engine, *member, call->object);
        if (view && put(engine->js, *member, view))
            vec_push(&lifted, *member);
    }
    const JSValue result = make(engine->js, call);
    vec_each (struct member *const, member, &lifted)
        put_cover(engine, *member);
    vec_free(&lifted);
    return result;
}

static bool is_deleted(const struct member *member)
{
    return member->covered && !member->theirs.exists;
}

/* data: an object. A proxy's trap, which looks for its key there with the covers of deleted members
 * off. */
static NATIVE_DATA(has_trap)
{
    struct engine *engine = engine_of(js);
    const JSAtom name = JS_ValueToAtom(js, argv[1]);
    if (name == JS_ATOM_NULL)
        return JS_EXCEPTION;
    VEC(struct member *) lifted = { 0 };
    vec_each (struct member *const, each, &engine->shield->ever_covered) {
        if ((*each)->name == name && is_deleted(*each) && put(js, *each, &(*each)->theirs))
            vec_push(&lifted, *each);
    }
    const int has = JS_HasProperty(js, data[0], name);
    vec_each (struct member *const, member, &lifted)
        put_cover(engine, *member);
    vec_free(&lifted);
    JS_FreeAtom(js, name);
    return has < 0 ? JS_EXCEPTION : JS_NewBool(js, has);
}

JSValue shield_to_search(struct engine *engine, JSValueConst value)
{
    JSContext *js = engine->js;
    bool has_deleted = false;
    vec_each (struct member *const, member, &engine->shield->ever_covered)
        has_deleted |= is_deleted(*member);
    if (!has_deleted || !JS_IsObject(value))
        return JS_DupValue(js, value);
    const JSValue handler = JS_NewObjectProto(js, JS_NULL);
    js_define_hidden(js, handler, "has", JS_NewCFunctionData(js, has_trap, 2, 0, 1, &value));
    const JSValue constructor = JS_GetPropertyStr(js, library_scope(engine), "Proxy");
    const JSValue proxy =
        JS_CallConstructor(js, constructor, 2, (JSValueConst[]){ handler, handler });
    JS_FreeValue(js, constructor);
    JS_FreeValue(js, handler);
    return proxy;
}

JSValue shield_reflect(struct engine *engine, const struct reflective_call *call)
{
    if (library_asker(engine) != ASKER_PROGRAM)
        return reflect_for_library(engine, call);
    if (!shield_before_change(engine, call->object))
        return make(engine->js, call);
    struct built_in *built_in = built_in_of(engine, call->object);
    uncover(engine->js, built_in);
    const JSValue result = make(engine->js, call);
    cover(engine, built_in);
    return result;
}

void shield_init(struct engine *engine)
{
    engine->shield = mem_alloc(sizeof(*engine->shield));
    engine->shield->root = JS_UNDEFINED;
}
