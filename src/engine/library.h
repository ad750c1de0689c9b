/*
 * The JavaScript modules under assets/, compiled on first use. Each is the body of
 * function (module, require, host, Promise), where `host` holds the native functions.
 */
#pragma once

#include "engine/engine.h"

/* A global that loads its module when it is first read. */
struct lazy_global {
    const char *module;
    const char *names; /* exports of that module, with a space between each */
};

void library_init(struct engine *engine);
/* A module's exports. The name is its path below assets/, without the ending. */
JSValue library_require(struct engine *engine, const char *name);
bool library_is_loaded(const struct engine *engine, const char *name);
/* Calls one of a module's exports. */
JSValue library_call(struct engine *engine, const char *module, const char *function, int argc,
                     JSValueConst *argv);
void library_define_globals(struct engine *engine, const struct lazy_global *globals, size_t count);

/* Whether a file name in a backtrace is one of the library's. */
bool library_owns(const char *file_name);
