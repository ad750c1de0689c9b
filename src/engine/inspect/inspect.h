/*
 * Looks inside the program's values without running any of its code: no getter, no trap of a proxy,
 * and no built-in method that it could have replaced.
 */
#pragma once

#include "engine/vm/vm.h"

enum {
    MOST_MEMBERS = 50
};

enum shape {
    SHAPE_PRIMITIVE,
    SHAPE_FUNCTION,
    SHAPE_CLOSED, /* a proxy, the global object, or a weak collection */
    SHAPE_REGEXP,
    SHAPE_DATE,
    SHAPE_ERROR,
    SHAPE_ARRAY,
    SHAPE_MAP,
    SHAPE_SET,
    SHAPE_PROMISE,
    SHAPE_OBJECT,
};

enum member_kind {
    MEMBER_PROPERTY,
    MEMBER_INDEX,
    MEMBER_ENTRY,    /* of a Map */
    MEMBER_ELEMENT,  /* of a Set; its value is true */
    MEMBER_LISTENED, /* an event; its value is the list of its listeners */
    MEMBER_RESULT,   /* of a promise, or the time of a date */
    MEMBER_FACT,     /* its value is a string that stands as it is, such as "[Getter]" */
};

struct member {
    enum member_kind kind;
    JSValue key; /* a string, unless it is an index or the key of a collection */
    JSValue value;
};

/* Owns its keys and values. */
struct members {
    size_t total;
    size_t count;
    struct member items[MOST_MEMBERS];
};

/* Only inspect/ uses the fields. */
struct inspector {
    struct vm *vm;
    JSValue *tools; /* owned: built-ins and samples, as they were before the program ran */
    RUN_VEC(JSValue) listener_tables; /* WeakMaps, from an emitter to a Map of its lists */
    JSClassID resolver_classes[2];    /* of the functions that `new Promise` hands out */
    JSValue storages;                 /* a WeakMap, from an AsyncLocalStorage to its settings */
};

struct inspector *inspector_new(struct vm *vm);

/* Only in a detailed run, or where the console shows proxies. */
bool inspect_is_proxy(const struct inspector *inspector, JSValueConst value);
enum shape inspect_shape(struct inspector *inspector, JSValueConst value);
/* Lists the first `wanted` members. */
void inspect_members(struct inspector *inspector, JSValueConst object, size_t wanted,
                     struct members *out);
void members_free(JSContext *js, struct members *members);

/* A data property, own or inherited. Otherwise undefined. */
JSValue inspect_property(struct inspector *inspector, JSValueConst object, const char *name);
/* Adds the name of an object's class. */
void inspect_class_name(struct inspector *inspector, JSValueConst object, struct buf *out);
/* A function's own name, which may be empty. The caller frees it. */
char *inspect_function_name(struct inspector *inspector, JSValueConst function);
/* The caller frees it. */
JSValue inspect_start_of(struct inspector *inspector, JSValueConst string, uint32_t characters);
/* Whether a BigInt is beyond any number, and so slow to write in digits. */
bool inspect_is_huge(struct inspector *inspector, JSValueConst big_int);
void inspect_add_date(struct inspector *inspector, JSValueConst date, struct buf *out);

static inline bool shape_has_members(enum shape shape)
{
    return shape != SHAPE_PRIMITIVE && shape != SHAPE_FUNCTION && shape != SHAPE_CLOSED &&
           shape != SHAPE_REGEXP;
}
