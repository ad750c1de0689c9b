/*
 * Each run of a scope is an instance: an object that the scope's probe makes and keeps in a hidden
 * constant. It has a closure that reads the scope's variables, and lives just as long as they do.
 */
#pragma once

#include "engine/values/watch.h"

struct instance {
    struct watched watched; /* a slot for each listed binding */
    const struct script *script;
    const struct scope *scope;
    JSValueConst self;
    JSValue reader;
    JSValue outer;           /* keeps `parent` alive */
    struct instance *parent; /* or NULL */
    uint32_t declared_to;    /* the offset up to which its declarations have run */
    uint32_t call;           /* for calls.c; 0 until it is followed as one */
};

struct instances *instances_new(struct vm *vm);
/* Gives a script's scopes their numbers, and returns the first. */
uint32_t instances_register(struct instances *instances, const struct script *script);

/* Whether one more run of a scope is to be followed. */
bool instances_want(struct instances *instances, uint32_t scope);
JSValue instance_new(struct instances *instances, uint32_t scope, JSValueConst outer,
                     JSValueConst reader);

/* Each of these gives NULL for an instance that was never made, or has gone. */
struct instance *instance_in(const struct instances *instances, JSValueConst value);
struct instance *instance_by_container(const struct instances *instances, uint32_t container);
/* The instance of a scope that has run just once. */
struct instance *instance_only(const struct instances *instances, const struct script *script,
                               uint32_t scope);
/* That of the function or script round an instance, which may be NULL. */
struct instance *instance_function(struct instance *instance);
/* The slot of a binding, as an instance sees it. */
struct watched_slot *instance_slot(struct instance *instance, uint32_t binding);

/* The caller frees the value, which is JS_UNINITIALIZED while the variable is. */
JSValue instance_read(struct instances *instances, struct instance *instance, uint32_t binding);

/* Begins a scan with every living instance. They are kept alive until they are released. */
void instances_offer(struct instances *instances);
void instances_release(struct instances *instances);
/* Lets go of every value, for good: an instance keeps alive even those that no closure names. */
void instances_empty(struct instances *instances);

static inline uint32_t instance_container(const struct instance *instance)
{
    return instance ? instance->watched.id : 0;
}

static inline const struct binding *instance_binding(const struct instance *instance, uint32_t id)
{
    return &instance->script->outline.scopes.bindings.items[id];
}
