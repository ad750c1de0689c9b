/*
 * The JavaScript modules under assets/. build-aux/pack.c compiles each into a function of
 * (module, require, host, scope), and it is run on first use. `host` holds the native functions;
 * the module takes the language's globals from `scope`, where the program cannot replace them.
 */
#pragma once

#include "engine/vm/state.h"

/* How the names of the library's files, and of the probes in them, begin. */
#define LIBRARY_FILE "loopscope:"
#define LIBRARY_PROBES "$library$"

/* A global that loads its module when it is first read. */
struct lazy_global {
    const char *module;
    const char *names; /* exports of that module, with a space between each */
};

void library_init(struct vm *vm);
/* Copies the globals into the scope. No module can be loaded before this. */
void library_keep_globals(struct vm *vm);
/* A module's exports. The name is its path below assets/, without the ending. */
JSValue library_require(struct vm *vm, const char *name);
bool library_is_loaded(const struct vm *vm, const char *name);
/* Calls one of a module's exports. */
JSValue library_call(struct vm *vm, const char *module, const char *function, int argc,
                     JSValueConst *argv);
/* Defines those that the real host has. */
void library_define_globals(struct vm *vm, const struct lazy_global *globals, size_t count);

/* Whether a file name in a backtrace is one of the library's. */
bool library_owns(const char *file_name);

enum caller_kind {
    CALLER_PROGRAM,
    CALLER_LIBRARY,
    CALLER_BUILT_IN_FOR_LIBRARY,
};

/* Whose code is running, built-in functions apart. It costs no backtrace. */
enum caller_kind library_caller(const struct vm *vm);
