/*
 * Keeps the built-ins as they were for the library, whatever the program does to them. They share
 * one realm, so a method that the program has replaced is intercepted: its place is taken by an
 * accessor, which gives the original to the library and the replacement to anyone else. Nothing
 * is copied or intercepted until the program is about to change a built-in.
 */
#pragma once

#include "engine/compat/stubs.h"

/* A call of a built-in that sees or changes how an object's members are defined. */
struct reflective_call {
    JSValueConst object;
    JSValueConst function;
    JSValueConst self;
    int count;
    JSValueConst *arguments;
};

struct builtin_guard *guard_new(struct vm *vm);

/* Returns whether the value is a built-in. If so, guard_after_change must follow the change. */
bool guard_before_change(struct builtin_guard *guard, JSValueConst value);
void guard_after_change(struct builtin_guard *guard);
/*
 * What `in` is to search in place of a value: the value itself, unless the program has deleted a
 * built-in, whose interceptor `in` would find. The caller frees the result.
 */
JSValue guard_to_search(struct builtin_guard *guard, JSValueConst value);
/* Makes the call with the interceptors off, so that its maker sees plain members. */
JSValue guard_reflect(struct builtin_guard *guard, const struct reflective_call *call);
