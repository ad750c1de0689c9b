#include "engine/vm/js.h"

char *js_string(JSContext *js, JSValueConst value)
{
    const char *text = JS_IsException(value) ? NULL : JS_ToCString(js, value);
    if (!text)
        js_discard(js, JS_EXCEPTION);
    char *copy = mem_strdup(text ? text : "");
    JS_FreeCString(js, text);
    return copy;
}

char *js_take_string(JSContext *js, JSValue value)
{
    char *text = js_string(js, value);
    JS_FreeValue(js, value);
    return text;
}

char *js_string_property(JSContext *js, JSValueConst object, const char *name)
{
    const JSValue value = JS_GetPropertyStr(js, object, name);
    return JS_IsUndefined(value) ? mem_strdup("") : js_take_string(js, value);
}

char *js_take_text(JSContext *js, JSValue value, const char *otherwise)
{
    if (JS_IsString(value))
        return js_take_string(js, value);
    JS_FreeValue(js, value);
    return mem_strdup(otherwise);
}

JSValue js_take_property(JSContext *js, JSValue object, const char *name)
{
    const JSValue value = JS_IsException(object) ? object : JS_GetPropertyStr(js, object, name);
    JS_FreeValue(js, object);
    return value;
}

JSValue js_take_prototype(JSContext *js, JSValue object)
{
    const JSValue above = JS_GetPrototype(js, object);
    JS_FreeValue(js, object);
    return above;
}

void js_free_property(JSContext *js, const JSPropertyDescriptor *property)
{
    JS_FreeValue(js, property->value);
    JS_FreeValue(js, property->getter);
    JS_FreeValue(js, property->setter);
}

uint32_t js_uint(JSContext *js, JSValueConst value)
{
    uint32_t number = 0;
    if (JS_ToUint32(js, &number, value) < 0)
        js_discard(js, JS_EXCEPTION);
    return number;
}

double js_number(JSContext *js, JSValueConst value)
{
    double number = 0;
    if (JS_ToFloat64(js, &number, value) < 0)
        js_discard(js, JS_EXCEPTION);
    return number == number ? number : 0;
}

bool js_flag(JSContext *js, JSValueConst object, const char *name)
{
    SCOPED_VALUE(js, value, js_own_value(js, object, name));
    return JS_ToBool(js, value) > 0;
}

bool js_own_property(JSContext *js, JSValueConst object, const char *name,
                     JSPropertyDescriptor *property)
{
    const JSAtom atom = JS_NewAtom(js, name);
    const int found = JS_GetOwnProperty(js, property, object, atom);
    JS_FreeAtom(js, atom);
    if (found < 0)
        js_discard(js, JS_EXCEPTION);
    return found > 0;
}

JSValue js_own_value(JSContext *js, JSValueConst object, const char *name)
{
    JSPropertyDescriptor property;
    if (!JS_IsObject(object) || !js_own_property(js, object, name, &property))
        return JS_UNDEFINED;
    JS_FreeValue(js, property.getter);
    JS_FreeValue(js, property.setter);
    return property.value;
}

void js_discard(JSContext *js, JSValue result)
{
    JS_FreeValue(js, JS_IsException(result) ? JS_GetException(js) : result);
}

void js_define_hidden(JSContext *js, JSValueConst object, const char *name, JSValue value)
{
    JS_DefinePropertyValueStr(js, object, name, value, JS_HIDDEN);
}

void js_define_accessor(JSContext *js, JSValueConst object, const char *name, JSValue function)
{
    const JSAtom atom = JS_NewAtom(js, name);
    JS_DefinePropertyGetSet(js, object, atom, JS_DupValue(js, function), function,
                            JS_PROP_CONFIGURABLE);
    JS_FreeAtom(js, atom);
}

JSValue js_global(JSContext *js, const char *path)
{
    JSValue value = JS_GetGlobalObject(js);
    for (const char *rest = path; *rest; rest += *rest == '.') {
        const size_t bytes = strcspn(rest, ".");
        SCOPED char *name = mem_copy(rest, bytes);
        value = js_take_property(js, value, name);
        rest += bytes;
    }
    return value;
}

static JSValue new_wrapper(JSContext *js, JSValueConst original, JSCFunctionData *function,
                           int magic)
{
    const int length = JS_VALUE_GET_INT(JS_GetPropertyStr(js, original, "length"));
    const JSValue wrapper = JS_NewCFunctionData(js, function, length, magic, 1, &original);
    JS_DefinePropertyValueStr(js, wrapper, "name", JS_GetPropertyStr(js, original, "name"),
                              JS_PROP_CONFIGURABLE);
    return wrapper;
}

uint32_t *js_map_at(struct map *map, JSValueConst object)
{
    const uintptr_t address = (uintptr_t)JS_VALUE_GET_PTR(object);
    return map_at(map, &address, sizeof(address));
}

uint32_t js_map_get(const struct map *map, JSValueConst object)
{
    const uintptr_t address = (uintptr_t)JS_VALUE_GET_PTR(object);
    return JS_IsObject(object) ? map_get(map, &address, sizeof(address)) : 0;
}

struct js_weak_map js_weak_map_new(JSContext *js)
{
    SCOPED_VALUE(js, constructor, js_global(js, "WeakMap"));
    const JSValue map = JS_CallConstructor(js, constructor, 0, NULL);
    return (struct js_weak_map){ map, JS_GetPropertyStr(js, map, "get"),
                                 JS_GetPropertyStr(js, map, "set") };
}

JSValue js_weak_get(JSContext *js, const struct js_weak_map *map, JSValueConst key)
{
    return JS_Call(js, map->get, map->map, 1, &key);
}

void js_weak_set(JSContext *js, const struct js_weak_map *map, JSValueConst key, JSValue value)
{
    JSValue entry[] = { key, value };
    js_discard(js, JS_Call(js, map->set, map->map, COUNT_OF(entry), entry));
    JS_FreeValue(js, value);
}

void js_wrap_methods(JSContext *js, JSValueConst object, const char *names,
                     JSCFunctionData *function, int magic)
{
    for (const char *rest = names; *rest; rest += strspn(rest, " ")) {
        SCOPED char *name = mem_copy(rest, strcspn(rest, " "));
        SCOPED_VALUE(js, original, JS_GetPropertyStr(js, object, name));
        js_define_hidden(js, object, name, new_wrapper(js, original, function, magic));
        rest += strlen(name);
    }
}

void js_wrap(JSContext *js, const char *path, const char *names, JSCFunctionData *function,
             int magic)
{
    SCOPED_VALUE(js, object, js_global(js, path));
    js_wrap_methods(js, object, names, function, magic);
}

static void copy_members(JSContext *js, JSValueConst from, JSValueConst to)
{
    JSPropertyEnum *names = NULL;
    uint32_t count = 0;
    JS_GetOwnPropertyNames(js, &names, &count, from, JS_GPN_STRING_MASK);
    for (uint32_t i = 0; i < count; i++) {
        JSPropertyDescriptor property;
        if (JS_GetOwnProperty(js, &property, from, names[i].atom) > 0)
            JS_DefinePropertyValue(js, to, names[i].atom, property.value, property.flags);
    }
    JS_FreePropertyEnum(js, names, count);
}

JSValue js_wrapped_constructor(JSContext *js, JSValueConst original, JSCFunctionData *function)
{
    SCOPED_VALUE(js, prototype, JS_GetPropertyStr(js, original, "prototype"));
    const JSValue wrapper = new_wrapper(js, original, function, 0);
    const JSAtom constructor = JS_NewAtom(js, "constructor");
    JS_SetConstructorBit(js, wrapper, true);
    copy_members(js, original, wrapper);
    JS_DefineProperty(js, prototype, constructor, wrapper, JS_UNDEFINED, JS_UNDEFINED,
                      JS_PROP_HAS_VALUE);
    JS_FreeAtom(js, constructor);
    return wrapper;
}

void js_wrap_constructor(JSContext *js, const char *name, JSCFunctionData *function)
{
    SCOPED_VALUE(js, global, JS_GetGlobalObject(js));
    SCOPED_VALUE(js, original, JS_GetPropertyStr(js, global, name));
    js_define_hidden(js, global, name, js_wrapped_constructor(js, original, function));
}
