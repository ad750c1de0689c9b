/*
 * Keeps the built-ins as they were for the library, whatever the program does to them. They share
 * one realm, so a method that the program has replaced is covered: its place is taken by an
 * accessor, which gives the original to the library and the replacement to anyone else. Nothing
 * is copied or covered until the program is about to change a built-in.
 */
#pragma once

#include "engine/engine.h"

/* A call of a built-in that sees or changes how an object's members are defined. */
struct reflective_call {
    JSValueConst object;
    JSValueConst function;
    JSValueConst self;
    int count;
    JSValueConst *arguments;
};

void shield_init(struct engine *engine);
/* Makes an object of the library's count as a built-in. It must last to the end of the run. */
void shield_add(struct engine *engine, JSValueConst object);
/* Returns whether the value is a built-in. If so, shield_after_change must follow the change. */
bool shield_before_change(struct engine *engine, JSValueConst value);
void shield_after_change(struct engine *engine);
/*
 * What `in` is to search in place of a value: the value itself, unless the program has deleted a
 * built-in, whose cover `in` would find. The caller frees the result.
 */
JSValue shield_to_search(struct engine *engine, JSValueConst value);
/* Makes the call with the covers off, so that its maker sees plain members. */
JSValue shield_reflect(struct engine *engine, const struct reflective_call *call);
