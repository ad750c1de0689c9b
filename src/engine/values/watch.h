/*
 * Notices what has changed in the program's variables, and in the objects that they lead to.
 * Nothing is intercepted: a scan compares every value with what it was at the last one.
 */
#pragma once

#include "engine/inspect/inspect.h"

struct watched;

struct watched_slot {
    struct member member; /* owned; its value is JS_UNINITIALIZED while it has none */
    uint32_t id;
    uint32_t text;         /* as last recorded, with `container` */
    uint32_t container;    /* the id of `inner` */
    struct watched *inner; /* its object, if the last scan opened that */
    bool differs;          /* in this scan */
    bool differs_inside;
    bool listed;
};

/* A scope, or an object. */
struct watched {
    uint32_t id; /* of its container */
    RUN_VEC(struct watched_slot) slots;
    JSValue object;            /* owned; undefined for a scope */
    size_t total;              /* of its members, with those that have no slot */
    uint64_t scan;             /* the last that reached it */
    int depth;                 /* in that scan, as are the next three */
    const struct watched *via; /* with `via_slot`, the shortest way to it */
    size_t via_slot;
    bool changed;
    bool is_known; /* an earlier scan has recorded it */
};

/* Whose doing the changes of a scan are. */
struct blame {
    uint32_t frame;              /* 0 if that is not sure */
    struct watched_slot *target; /* of a write, or NULL */
    uint32_t target_frame;
    enum change change;
};

struct watch *watch_new(struct vm *vm);

/* Defines a new slot in the trace, and gives it its id. */
void watch_name_slot(struct watch *watch, const struct watched *watched, struct watched_slot *slot);
void watched_mark(JSRuntime *runtime, const struct watched *watched, JS_MarkFunc *mark);
void watched_free(JSRuntime *runtime, struct watched *watched);

/* A scan is these calls, in this order. The scopes must outlive it. */
void watch_begin(struct watch *watch);
void watch_offer(struct watch *watch, struct watched_slot *slot, JSValue value); /* consumed */
void watch_scope(struct watch *watch, struct watched *scope);
/* Returns how many values the scan has read. */
size_t watch_objects(struct watch *watch);
void watch_record(struct watch *watch, struct blame blame);

/* The member of a slot's object that has a key, even if it is absent. NULL if it is not watched. */
struct watched_slot *watch_member(struct watch *watch, const struct watched_slot *slot,
                                  JSValueConst key);

static inline bool slot_has_value(const struct watched_slot *slot)
{
    return !JS_IsUninitialized(slot->member.value);
}
