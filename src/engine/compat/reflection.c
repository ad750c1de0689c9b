#include "engine/compat/reflection.h"

#include "engine/compat/builtin_guard.h"

enum subject {
    SUBJECT_FIRST_ARGUMENT,
    SUBJECT_RECEIVER
};

static void supply_for_program(JSContext *js, JSValueConst object)
{
    if (stubs_are_deferred(engine_of(js)->stubs, object) &&
        library_caller(vm_of(js)) == CALLER_PROGRAM)
        stubs_supply_all(engine_of(js)->stubs, object);
}

static NATIVE_DATA(reflect)
{
    const struct reflective_call call = { magic == SUBJECT_RECEIVER ? self : argv[0], data[0], self,
                                          argc, argv };
    supply_for_program(js, call.object);
    return guard_reflect(engine_of(js)->guard, &call);
}

/* Reflect.has is `in` by another name. */
static NATIVE_DATA(has)
{
    supply_for_program(js, argv[0]);
    SCOPED_VALUE(js, searched,
                 library_caller(vm_of(js)) == CALLER_PROGRAM
                     ? guard_to_search(engine_of(js)->guard, argv[0])
                     : JS_DupValue(js, argv[0]));
    return JS_Call(js, data[0], self, 2, (JSValueConst[]){ searched, argv[1] });
}

/* The interceptors stay on, as none could be put back afterwards. */
static NATIVE_DATA(lock)
{
    stubs_supply_all(engine_of(js)->stubs, argv[0]);
    return JS_Call(js, data[0], self, argc, argv);
}

static NATIVE_DATA(get_prototype)
{
    return stubs_skip_link(engine_of(js)->stubs, JS_Call(js, data[0], self, argc, argv));
}

static void wrap_prototype_getter(JSContext *js)
{
    SCOPED_VALUE(js, root, js_global(js, "Object.prototype"));
    const JSAtom name = JS_NewAtom(js, "__proto__");
    JSPropertyDescriptor property;
    JS_GetOwnProperty(js, &property, root, name);
    const JSValue getter = JS_NewCFunctionData(js, get_prototype, 0, 0, 1, &property.getter);
    JS_DefinePropertyGetSet(js, root, name, getter, property.setter, JS_PROP_CONFIGURABLE);
    JS_FreeValue(js, property.getter);
    JS_FreeAtom(js, name);
}

void reflection_install(JSContext *js)
{
    js_wrap(js, "Object",
            "assign defineProperties defineProperty getOwnPropertyDescriptor "
            "getOwnPropertyDescriptors getOwnPropertyNames hasOwn",
            reflect, SUBJECT_FIRST_ARGUMENT);
    js_wrap(js, "Reflect", "defineProperty deleteProperty getOwnPropertyDescriptor ownKeys set",
            reflect, SUBJECT_FIRST_ARGUMENT);
    js_wrap(js, "Object.prototype", "hasOwnProperty __defineGetter__ __defineSetter__", reflect,
            SUBJECT_RECEIVER);
    js_wrap(js, "Object", "freeze preventExtensions seal setPrototypeOf", lock, 0);
    js_wrap(js, "Reflect", "preventExtensions setPrototypeOf", lock, 0);
    js_wrap(js, "Reflect", "has", has, 0);
    js_wrap(js, "Object", "getPrototypeOf", get_prototype, 0);
    js_wrap(js, "Reflect", "getPrototypeOf", get_prototype, 0);
    wrap_prototype_getter(js);
}
