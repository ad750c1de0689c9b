#include "engine/compat/builtin_guard.h"

/* A member as one side sees it. It owns its values. */
struct view {
    bool exists;
    JSPropertyDescriptor property;
};

struct member {
    JSValueConst object;
    JSAtom name;
    struct view ours;
    struct view theirs;  /* while it is intercepted */
    JSValue interceptor; /* the accessor, once there has been one */
    bool intercepted;
    bool matters;  /* to the library: it is a method, or would be found in place of nothing */
    bool converts; /* like toString, it is the program's to choose even where a host calls it */
};

struct built_in {
    JSValueConst object;
    RUN_VEC(struct member *) members; /* from the first change on */
};

struct builtin_guard {
    struct vm *vm;

    struct map *numbers; /* from an object's address to its place in `all`, from 1 */
    RUN_VEC(struct built_in *) all;
    RUN_VEC(struct built_in *) changed;
    RUN_VEC(struct member *) ever_intercepted;
    JSValue root; /* Object.prototype, once the language's built-ins are listed */
};

static struct built_in *find(const struct builtin_guard *guard, JSValueConst value)
{
    const uint32_t number = js_map_get(guard->numbers, value);
    return number ? guard->all.items[number - 1] : NULL;
}

/* Makes an object count as a built-in. It must last to the end of the run. */
static void add_built_in(struct builtin_guard *guard, JSValueConst object)
{
    struct vm *vm = guard->vm;
    vm_push(vm, &guard->all, vm_new(vm, struct built_in, .object = JS_DupValue(vm->js, object)));
    *js_map_at(guard->numbers, object) = (uint32_t)guard->all.count;
}

/* Consumes the value. */
static void add_with_prototypes(struct builtin_guard *guard, JSValue value)
{
    while (JS_IsObject(value) && !find(guard, value)) {
        add_built_in(guard, value);
        value = js_take_prototype(guard->vm->js, value);
    }
    JS_FreeValue(guard->vm->js, value);
}

static void list_language(struct builtin_guard *guard)
{
    JSContext *js = guard->vm->js;
    JSValueConst scope = guard->vm->scope;
    JSPropertyEnum *names = NULL;
    uint32_t count = 0;
    JS_GetOwnPropertyNames(js, &names, &count, scope, JS_GPN_STRING_MASK);
    for (uint32_t i = 0; i < count; i++) {
        SCOPED_VALUE(js, value, JS_GetProperty(js, scope, names[i].atom));
        if (!JS_SameValue(js, value, guard->vm->global)) {
            add_with_prototypes(guard, js_own_value(js, value, "prototype"));
            add_with_prototypes(guard, JS_DupValue(js, value));
        }
    }
    JS_FreePropertyEnum(js, names, count);
    /* The prototypes of iterators and generators have no global. */
    for (JSClassID class = 1; class < stubs_class(guard->vm->engine->stubs); class ++)
        add_with_prototypes(guard, JS_GetClassProto(js, class));
    guard->root = JS_GetPrototype(js, guard->vm->natives);
}

static struct built_in *built_in_of(struct builtin_guard *guard, JSValueConst value)
{
    if (!JS_IsObject(value))
        return NULL;
    if (JS_IsUndefined(guard->root))
        list_language(guard);
    return find(guard, value);
}

static struct view read_view(JSContext *js, const struct member *member)
{
    struct view view = { .property = { 0, JS_UNDEFINED, JS_UNDEFINED, JS_UNDEFINED } };
    view.exists = JS_GetOwnProperty(js, &view.property, member->object, member->name) > 0;
    return view;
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
    SCOPED_VALUE(js, above, view->exists ? JS_NULL : JS_GetPrototype(js, member->object));
    return JS_IsNull(above) ? JS_DupValue(js, view->property.value)
                            : JS_GetPropertyInternal(js, above, member->name, receiver, false);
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

/* data: the member's place in `ever_intercepted`. Reads it, or with an argument sets it. */
static NATIVE_DATA(intercept)
{
    const struct builtin_guard *guard = engine_of(js)->guard;
    struct member *member = guard->ever_intercepted.items[JS_VALUE_GET_INT(data[0])];
    const enum caller_kind caller = library_caller(guard->vm);
    const bool is_ours =
        caller == CALLER_LIBRARY || (caller == CALLER_BUILT_IN_FOR_LIBRARY && !member->converts);
    struct view *view = is_ours ? &member->ours : &member->theirs;
    return argc ? write_through(js, member, view, self, argv[0])
                : read_through(js, member, view, self);
}

static bool put_interceptor(struct builtin_guard *guard, struct member *member)
{
    if (JS_IsUndefined(member->interceptor)) {
        JSValue number = JS_NewInt32(guard->vm->js, (int32_t)guard->ever_intercepted.count);
        member->interceptor = JS_NewCFunctionData(guard->vm->js, intercept, 0, 0, 1, &number);
        vm_push(guard->vm, &guard->ever_intercepted, member);
    }
    const int flags = JS_PROP_GETSET | JS_PROP_CONFIGURABLE |
                      (member->theirs.property.flags & JS_PROP_ENUMERABLE);
    const struct view interceptor = {
        true, { flags, JS_UNDEFINED, member->interceptor, member->interceptor }
    };
    return put(guard->vm->js, member, &interceptor);
}

static bool hides_something(struct builtin_guard *guard, const struct member *member)
{
    struct vm *vm = guard->vm;
    SCOPED_VALUE(vm->js, above, JS_GetPrototype(vm->js, member->object));
    return JS_SameValue(vm->js, member->object, guard->root) ||
           (JS_IsObject(above) && JS_HasProperty(vm->js, above, member->name) > 0);
}

static void add_member(struct builtin_guard *guard, struct built_in *built_in, JSAtom name,
                       bool is_ours)
{
    JSContext *js = guard->vm->js;
    SCOPED char *text = js_take_string(js, JS_AtomToString(js, name));
    const struct view absent = { .property = { 0, JS_UNDEFINED, JS_UNDEFINED, JS_UNDEFINED } };
    struct member *member = vm_new(
        guard->vm, struct member, .object = built_in->object, .name = JS_DupAtom(js, name),
        .theirs = absent, .interceptor = JS_UNDEFINED,
        .converts = str_listed("toString valueOf toJSON Symbol.toPrimitive", text, strlen(text)));
    member->ours = is_ours ? read_view(js, member) : absent;
    const JSPropertyDescriptor *ours = &member->ours.property;
    const bool is_code = JS_IsFunction(js, ours->value) || ours->flags & JS_PROP_GETSET;
    member->matters =
        is_ours ? is_code && !str_equal(text, "constructor") : hides_something(guard, member);
    vm_push(guard->vm, &built_in->members, member);
}

/* Those that are there before a change are the library's, and those after it the program's. */
static void add_new_members(struct builtin_guard *guard, struct built_in *built_in, bool are_ours)
{
    JSPropertyEnum *names = NULL;
    uint32_t count = 0;
    JS_GetOwnPropertyNames(guard->vm->js, &names, &count, built_in->object,
                           JS_GPN_STRING_MASK | JS_GPN_SYMBOL_MASK);
    for (uint32_t i = 0; i < count; i++) {
        bool is_known = false;
        vec_each (struct member *const, member, &built_in->members)
            is_known |= (*member)->name == names[i].atom;
        if (!is_known)
            add_member(guard, built_in, names[i].atom, are_ours);
    }
    JS_FreePropertyEnum(guard->vm->js, names, count);
}

/* Leaves the object as the program believes it to be. */
static void remove_interceptors(JSContext *js, const struct built_in *built_in)
{
    vec_each (struct member *const, each, &built_in->members) {
        struct member *member = *each;
        if (!member->intercepted)
            continue;
        const struct view now = read_view(js, member);
        const bool is_gone = !JS_SameValue(js, now.property.getter, member->interceptor);
        member->intercepted = !is_gone && !put(js, member, &member->theirs);
        js_free_property(js, &now.property);
    }
}

static void add_interceptors(struct builtin_guard *guard, struct built_in *built_in)
{
    JSContext *js = guard->vm->js;
    add_new_members(guard, built_in, false);
    vec_each (struct member *const, each, &built_in->members) {
        struct member *member = *each;
        if (!member->matters || member->intercepted)
            continue;
        js_free_property(js, &member->theirs.property);
        member->theirs = read_view(js, member);
        member->intercepted =
            !views_agree(js, &member->ours, &member->theirs) && put_interceptor(guard, member);
    }
}

bool guard_before_change(struct builtin_guard *guard, JSValueConst value)
{
    struct built_in *built_in = built_in_of(guard, value);
    if (built_in && !built_in->members.count) {
        stubs_supply_all(guard->vm->engine->stubs, value);
        add_new_members(guard, built_in, true);
        vm_push(guard->vm, &guard->changed, built_in);
    }
    return built_in;
}

void guard_after_change(struct builtin_guard *guard)
{
    vec_each (struct built_in *const, built_in, &guard->changed) {
        remove_interceptors(guard->vm->js, *built_in);
        add_interceptors(guard, *built_in);
    }
}

static JSValue make_call(JSContext *js, const struct reflective_call *call)
{
    return JS_Call(js, call->function, call->self, call->count, call->arguments);
}

/*
 * What the library is to see of a intercepted member during a call, or NULL to leave it. The
 * program's additions show, as in the console; but one to Object.prototype would be taken for a
 * part of any descriptor.
 */
static const struct view *view_for_library(const struct builtin_guard *guard,
                                           const struct member *member, JSValueConst object)
{
    if (!member->intercepted)
        return NULL;
    if (JS_SameValue(guard->vm->js, member->object, object))
        return member->ours.exists ? &member->ours : &member->theirs;
    const bool is_on_root = JS_SameValue(guard->vm->js, member->object, guard->root);
    return is_on_root && !member->ours.exists ? &member->ours : NULL;
}

static JSValue reflect_for_library(struct builtin_guard *guard, const struct reflective_call *call)
{
    SCOPED VEC(struct member *) lifted = { 0 };
    vec_each (struct member *const, member, &guard->ever_intercepted) {
        const struct view *view = view_for_library(guard, *member, call->object);
        if (view && put(guard->vm->js, *member, view))
            vec_push(&lifted, *member);
    }
    const JSValue result = make_call(guard->vm->js, call);
    vec_each (struct member *const, member, &lifted)
        put_interceptor(guard, *member);
    return result;
}

static bool is_deleted(const struct member *member)
{
    return member->intercepted && !member->theirs.exists;
}

/* data: an object. A proxy's trap, which looks for its key there with the interceptors of deleted
 * members off. */
static NATIVE_DATA(has_trap)
{
    struct builtin_guard *guard = engine_of(js)->guard;
    const JSAtom name = JS_ValueToAtom(js, argv[1]);
    if (name == JS_ATOM_NULL)
        return JS_EXCEPTION;
    SCOPED VEC(struct member *) lifted = { 0 };
    vec_each (struct member *const, each, &guard->ever_intercepted) {
        if ((*each)->name == name && is_deleted(*each) && put(js, *each, &(*each)->theirs))
            vec_push(&lifted, *each);
    }
    const int has = JS_HasProperty(js, data[0], name);
    vec_each (struct member *const, member, &lifted)
        put_interceptor(guard, *member);
    JS_FreeAtom(js, name);
    return has < 0 ? JS_EXCEPTION : JS_NewBool(js, has);
}

JSValue guard_to_search(struct builtin_guard *guard, JSValueConst value)
{
    JSContext *js = guard->vm->js;
    bool has_deleted = false;
    vec_each (struct member *const, member, &guard->ever_intercepted)
        has_deleted |= is_deleted(*member);
    if (!has_deleted || !JS_IsObject(value))
        return JS_DupValue(js, value);
    SCOPED_VALUE(js, handler, JS_NewObjectProto(js, JS_NULL));
    js_define_hidden(js, handler, "has", JS_NewCFunctionData(js, has_trap, 2, 0, 1, &value));
    SCOPED_VALUE(js, constructor, JS_GetPropertyStr(js, guard->vm->scope, "Proxy"));
    return JS_CallConstructor(js, constructor, 2, (JSValueConst[]){ handler, handler });
}

JSValue guard_reflect(struct builtin_guard *guard, const struct reflective_call *call)
{
    struct vm *vm = guard->vm;
    if (library_caller(vm) != CALLER_PROGRAM)
        return reflect_for_library(guard, call);
    if (!guard_before_change(guard, call->object))
        return make_call(vm->js, call);
    struct built_in *built_in = built_in_of(guard, call->object);
    remove_interceptors(vm->js, built_in);
    const JSValue result = make_call(vm->js, call);
    add_interceptors(guard, built_in);
    return result;
}

/* (object, owner). A browser's own work never calls what a page has put in a prototype. */
static NATIVE(defer_names)
{
    struct builtin_guard *guard = engine_of(js)->guard;
    SCOPED char *owner = js_string(js, argv[1]);
    stubs_defer(guard->vm->engine->stubs, argv[0], owner);
    if (guard->vm->profile->traits.in_browser && str_ends(owner, ".prototype"))
        add_built_in(guard, argv[0]);
    return JS_UNDEFINED;
}

struct builtin_guard *guard_new(struct vm *vm)
{
    struct builtin_guard *guard =
        vm_new(vm, struct builtin_guard, .vm = vm, .numbers = vm_new_map(vm), .root = JS_UNDEFINED);
    js_define_hidden(vm->js, vm->natives, "deferNames",
                     JS_NewCFunction(vm->js, defer_names, "deferNames", 2));
    return guard;
}
