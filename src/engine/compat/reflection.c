#include "engine/compat/reflection.h"

#include "engine/compat/builtin_guard.h"
#include "engine/compat/stubs.h"
#include "engine/vm/library.h"

#include <string.h>

enum subject {
    SUBJECT_FIRST_ARGUMENT,
    SUBJECT_RECEIVER
};

static void settle_for_program(struct engine *engine, JSValueConst object)
{
    if (stand_ins_are_deferred(engine, object) && library_asker(engine) == ASKER_PROGRAM)
        stand_ins_settle(engine, object);
}

static NATIVE_DATA(reflect)
{
    struct engine *engine = engine_of(js);
    const struct reflective_call call = { magic == SUBJECT_RECEIVER ? self : argv[0], data[0], self,
                                          argc, argv };
    settle_for_program(engine, call.object);
    return shield_reflect(engine, &call);
}

/* Reflect.has is `in` by another name. */
static NATIVE_DATA(has)
{
    struct engine *engine = engine_of(js);
    settle_for_program(engine, argv[0]);
    const JSValue searched = library_asker(engine) == ASKER_PROGRAM
                                 ? shield_to_search(engine, argv[0])
                                 : JS_DupValue(js, argv[0]);
    const JSValue found = JS_Call(js, data[0], self, 2, (JSValueConst[]){ searched, argv[1] });
    JS_FreeValue(js, searched);
    return found;
}

/* The covers stay on, as none could be put back afterwards. */
static NATIVE_DATA(lock)
{
    stand_ins_settle(engine_of(js), argv[0]);
    return JS_Call(js, data[0], self, argc, argv);
}

static NATIVE_DATA(get_prototype)
{
    return stand_ins_skip_link(engine_of(js), JS_Call(js, data[0], self, argc, argv));
}

/* `names` has a space between each. */
static void wrap_each(JSContext *js, JSValueConst object, const char *names,
                      JSCFunctionData *function, enum subject subject)
{
    for (const char *at = names; *at; at += strspn(at, " ")) {
        char *name = mem_copy(at, strcspn(at, " "));
        js_wrap_method(js, object, name, function, (int)subject);
        at += strlen(name);
        free(name);
    }
}

static void wrap_prototype_getter(JSContext *js, JSValueConst root)
{
    const JSAtom name = JS_NewAtom(js, "__proto__");
    JSPropertyDescriptor property;
    JS_GetOwnProperty(js, &property, root, name);
    const JSValue getter = JS_NewCFunctionData(js, get_prototype, 0, 0, 1, &property.getter);
    JS_DefinePropertyGetSet(js, root, name, getter, property.setter, JS_PROP_CONFIGURABLE);
    JS_FreeValue(js, property.getter);
    JS_FreeAtom(js, name);
}

void reflection_install(struct engine *engine)
{
    JSContext *js = engine->js;
    const JSValue object = js_global(js, "Object");
    const JSValue reflection = js_global(js, "Reflect");
    const JSValue root = JS_GetPropertyStr(js, object, "prototype");
    wrap_each(js, object,
              "assign defineProperties defineProperty getOwnPropertyDescriptor "
              "getOwnPropertyDescriptors getOwnPropertyNames hasOwn",
              reflect, SUBJECT_FIRST_ARGUMENT);
    wrap_each(js, reflection, "defineProperty deleteProperty getOwnPropertyDescriptor ownKeys set",
              reflect, SUBJECT_FIRST_ARGUMENT);
    wrap_each(js, root, "hasOwnProperty __defineGetter__ __defineSetter__", reflect,
              SUBJECT_RECEIVER);
    wrap_each(js, object, "freeze preventExtensions seal setPrototypeOf", lock,
              SUBJECT_FIRST_ARGUMENT);
    wrap_each(js, reflection, "preventExtensions setPrototypeOf", lock, SUBJECT_FIRST_ARGUMENT);
    js_wrap_method(js, reflection, "has", has, 0);
    js_wrap_method(js, object, "getPrototypeOf", get_prototype, 0);
    js_wrap_method(js, reflection, "getPrototypeOf", get_prototype, 0);
    wrap_prototype_getter(js, root);
    JS_FreeValue(js, root);
    JS_FreeValue(js, reflection);
    JS_FreeValue(js, object);
}
