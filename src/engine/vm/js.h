/* Small conveniences over QuickJS. As there, JSValueConst is borrowed and JSValue is owned. */
#pragma once

#include "base/map.h"

#include <quickjs/quickjs.h>

/* The signature of a function that scripts call. argv has at least its declared length. */
#define NATIVE(name) JSValue name(NATIVE_PARAMETERS)
#define NATIVE_MAGIC(name) JSValue name(NATIVE_PARAMETERS, int magic)
#define NATIVE_DATA(name) JSValue name(NATIVE_PARAMETERS, int magic UNUSED, JSValue *data UNUSED)
#define NATIVE_PARAMETERS \
    JSContext *js UNUSED, JSValueConst self UNUSED, int argc UNUSED, JSValueConst *argv UNUSED

#define JS_HIDDEN (JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE)
#define JS_DEFINE_ALL(js, object, list) JS_SetPropertyFunctionList(js, object, list, COUNT_OF(list))

/* As SCOPED, for a value: declares a borrowed name for it, and frees it as the block is left. */
#define SCOPED_VALUE(js, name, ...)                            \
    __attribute__((cleanup(js_free_scoped)))                   \
    const struct js_scoped name##_owner = { js, __VA_ARGS__ }; \
    JSValueConst name = name##_owner.value

struct js_scoped {
    JSContext *js;
    JSValue value;
};

static inline void js_free_scoped(const struct js_scoped *scoped)
{
    JS_FreeValue(scoped->js, scoped->value);
}

/* The caller frees the result. A value that cannot be a string gives an empty one. */
char *js_string(JSContext *js, JSValueConst value);
char *js_string_property(JSContext *js, JSValueConst object, const char *name);
/* These give 0 for what cannot be a number. */
uint32_t js_uint(JSContext *js, JSValueConst value);
double js_number(JSContext *js, JSValueConst value);
bool js_flag(JSContext *js, JSValueConst object, const char *name);
/* False when there is none. Otherwise the caller frees it, with js_free_property. */
bool js_own_property(JSContext *js, JSValueConst object, const char *name,
                     JSPropertyDescriptor *property);
/* An own data property, read without running any getter. Otherwise undefined. */
JSValue js_own_value(JSContext *js, JSValueConst object, const char *name);

static inline bool js_is_promise(JSContext *js, JSValueConst value)
{
    return (int)JS_PromiseState(js, value) >= 0;
}
/* Consumes a call's result, and drops its exception if it has one. */
void js_discard(JSContext *js, JSValue result);
/* These two consume their last argument. */
void js_define_hidden(JSContext *js, JSValueConst object, const char *name, JSValue value);
/* One function is both the getter and the setter, which has an argument. */
void js_define_accessor(JSContext *js, JSValueConst object, const char *name, JSValue function);
/* A global, or a member of one, such as "Array.prototype". */
JSValue js_global(JSContext *js, const char *path);
/* Each consumes its value. For one that is not a string, js_take_text copies `otherwise`. */
char *js_take_string(JSContext *js, JSValue value);
char *js_take_text(JSContext *js, JSValue value, const char *otherwise);
JSValue js_take_property(JSContext *js, JSValue object, const char *name);
JSValue js_take_prototype(JSContext *js, JSValue object);

void js_free_property(JSContext *js, const JSPropertyDescriptor *property);

/* A map by an object's identity, which does not keep it alive. As map_at and map_get. */
uint32_t *js_map_at(struct map *map, JSValueConst object);
uint32_t js_map_get(const struct map *map, JSValueConst object);

/* A WeakMap with the methods that it was made with, which the program cannot replace. */
struct js_weak_map {
    JSValue map;
    JSValue get;
    JSValue set;
};

/* It lasts as long as the run. */
struct js_weak_map js_weak_map_new(JSContext *js);
/* The caller frees the result. */
JSValue js_weak_get(JSContext *js, const struct js_weak_map *map, JSValueConst key);
/* Consumes the value. */
void js_weak_set(JSContext *js, const struct js_weak_map *map, JSValueConst key, JSValue value);

/*
 * Puts `function` in place of built-in methods, under their names. It gets the original as data[0].
 * `names` has a space between each.
 */
void js_wrap_methods(JSContext *js, JSValueConst object, const char *names,
                     JSCFunctionData *function, int magic);
/* The same, for the object that js_global finds. */
void js_wrap(JSContext *js, const char *path, const char *names, JSCFunctionData *function,
             int magic);
/*
 * Puts `function` in place of a global constructor, with the same members. It gets the original as
 * data[0], and `self` is new.target or undefined.
 */
void js_wrap_constructor(JSContext *js, const char *name, JSCFunctionData *function);
/* The same for any constructor, whose place it takes only in its prototype. The caller frees it. */
JSValue js_wrapped_constructor(JSContext *js, JSValueConst original, JSCFunctionData *function);
