/* Small conveniences over QuickJS. As there, JSValueConst is borrowed and JSValue is owned. */
#pragma once

#include "base/buf.h"

#include <quickjs/quickjs.h>

/* The signature of a function that scripts call. argv has at least its declared length. */
#define NATIVE(name)                                                       \
    JSValue name(JSContext *js, JSValueConst self __attribute__((unused)), \
                 int argc __attribute__((unused)), JSValueConst *argv __attribute__((unused)))
#define NATIVE_MAGIC(name)                                                                     \
    JSValue name(JSContext *js, JSValueConst self __attribute__((unused)),                     \
                 int argc __attribute__((unused)), JSValueConst *argv __attribute__((unused)), \
                 int magic)
#define NATIVE_DATA(name)                                                                      \
    JSValue name(JSContext *js, JSValueConst self __attribute__((unused)),                     \
                 int argc __attribute__((unused)), JSValueConst *argv __attribute__((unused)), \
                 int magic __attribute__((unused)), JSValue *data __attribute__((unused)))

#define JS_HIDDEN (JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE)
#define JS_DEFINE_ALL(js, object, list) JS_SetPropertyFunctionList(js, object, list, COUNT_OF(list))

/* The caller frees the result. A value that cannot be a string gives an empty one. */
char *js_string(JSContext *js, JSValueConst value);
char *js_string_property(JSContext *js, JSValueConst object, const char *name);
/* These give 0 for what cannot be a number. */
uint32_t js_uint(JSContext *js, JSValueConst value);
double js_number(JSContext *js, JSValueConst value);
bool js_flag(JSContext *js, JSValueConst object, const char *name);
/* An own data property, read without running any getter. Otherwise undefined. */
JSValue js_own_value(JSContext *js, JSValueConst object, const char *name);

static inline bool js_is_promise(JSContext *js, JSValueConst value)
{
    return (int)JS_PromiseState(js, value) >= 0;
}
/* Consumes a call's result, and drops its exception if it has one. */
void js_discard(JSContext *js, JSValue result);
/* Consumes the value. */
void js_define_hidden(JSContext *js, JSValueConst object, const char *name, JSValue value);
JSValue js_global(JSContext *js, const char *name);
/* A member of the prototype of a global class. */
JSValue js_inherited(JSContext *js, const char *class_name, const char *name);
/* The class above Uint8Array and its like, which has no global. */
JSValue js_typed_array_class(JSContext *js);
JSValue js_call_method(JSContext *js, JSValueConst object, const char *name, int argc,
                       JSValueConst *argv);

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
 * Puts `function` in place of a built-in method, under its name. It gets the original as
 * data[0].
 */
void js_wrap_method(JSContext *js, JSValueConst object, const char *name, JSCFunctionData *function,
                    int magic);
/* The same, for a member of a global object or class. */
void js_wrap_static(JSContext *js, const char *global, const char *name, JSCFunctionData *function);
/* The same, for a method in the prototype of a global class. */
void js_wrap_inherited(JSContext *js, const char *class_name, const char *name,
                       JSCFunctionData *function, int magic);
/*
 * Puts `function` in place of a global constructor, with the same members. It gets the original as
 * data[0], and `self` is new.target or undefined.
 */
void js_wrap_constructor(JSContext *js, const char *name, JSCFunctionData *function);
/* The same for any constructor, whose place it takes only in its prototype. The caller frees it. */
JSValue js_wrapped_constructor(JSContext *js, JSValueConst original, JSCFunctionData *function);
