/*
 * Looks inside the program's values without running any of its code: no getter, no trap of a proxy,
 * and no built-in method that it could have replaced.
 */
#pragma once

#include "engine/engine.h"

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

void peek_init(struct engine *engine);

/* Only in a detailed run, or where the console shows proxies. */
bool peek_is_proxy(const struct engine *engine, JSValueConst value);
enum shape peek_shape(struct engine *engine, JSValueConst value);
/* Lists the first `wanted` members. */
void peek_members(struct engine *engine, JSValueConst object, size_t wanted, struct members *out);
void members_free(JSContext *js, struct members *members);

/* A data property, own or inherited. Otherwise undefined. */
JSValue peek_property(struct engine *engine, JSValueConst object, const char *name);
/* Adds the name of an object's class. */
void peek_class_name(struct engine *engine, JSValueConst object, struct buf *out);
/* The caller frees it. */
JSValue peek_start_of(struct engine *engine, JSValueConst string, uint32_t characters);
/* Whether a BigInt is beyond any number, and so slow to write in digits. */
bool peek_is_huge(struct engine *engine, JSValueConst big_int);
void peek_add_date(struct engine *engine, JSValueConst date, struct buf *out);

static inline bool shape_has_members(enum shape shape)
{
    return shape != SHAPE_PRIMITIVE && shape != SHAPE_FUNCTION && shape != SHAPE_CLOSED &&
           shape != SHAPE_REGEXP;
}
