/*
 * One QuickJS runtime, and what every part of the engine needs to know of the run in it. The other
 * files of this folder each keep some state here. The folders above keep their own.
 */
#pragma once

#include "base/arena.h"
#include "engine/vm/js.h"
#include "engine/vm/limits.h"
#include "loop/loop.h"
#include "program/program.h"

#include <setjmp.h>
#include <stdatomic.h>

struct vm;

/* As VEC, but it grows by vm_push, and its storage goes with the run. */
#define RUN_VEC(type) \
    struct {          \
        type *items;  \
        size_t count; \
        size_t room;  \
    }

/* What the engine needs of a host. */
struct host_hooks {
    /* An error reached the bottom of a callback. Returns only if the program lives on. */
    void (*uncaught)(JSContext *js, JSValueConst error);
    /* Reports promises that nobody handles. True when that ran the program's code. */
    bool (*report_rejections)(JSContext *js);
    /* Optional: a rejection that was reported has just been given a handler. */
    void (*handled_late)(JSContext *js);
    /* Optional: for a host in which only the main thread can print. */
    void (*print_in_worker)(JSContext *js, enum stream stream, const char *text, size_t bytes);
    /* The library module that resolves and loads ES modules. */
    const char *module_loader;
};

/* What the lower folders of the engine need of the higher. engine.c fills these in. */
struct vm_hooks {
    void (*define_probes)(struct vm *vm, const char *prefix);
    /* Adds a few words for a function, such as `() => upload(5)`. False when it has none. */
    bool (*add_gist)(struct vm *vm, JSValueConst function, struct buf *out);
    /* The run is over and the writer is muted, but QuickJS can still be used. */
    void (*after_finish)(struct vm *vm);
};

/* The parts above this folder. Each has its own state, and reaches the others through this. */
struct engine {
    struct vm *vm; /* its struct is the host's, and what it holds is the engine's */

    /* compat/: QuickJS made to behave as V8 does */
    struct errors *errors;
    struct evals *evals;
    struct stubs *stubs;
    struct builtin_guard *guard;

    /* inspect/ and values/: the program's variables, and how they change */
    struct inspector *inspector;
    struct watch *watch;
    struct instances *instances;
    struct closures *closures;
    struct calls *calls;
    struct values *values;

    /* jobs/: promises and microtasks */
    struct labels *labels;
    struct rejections *rejections;
    struct promises *promises;
    struct generators *generators;
    struct jobs *jobs;
    struct reactions *reactions;

    struct memo *memo;
    struct compiler *compiler;
};

/* See sites.c. Every probe reads it, so it lies in the vm itself. */
struct sites {
    RUN_VEC(struct probe_site) all;
    uint32_t current;   /* the last one reached */
    uint64_t callback;  /* the callback that reached it */
    int64_t statements; /* and rounds of loops, that have been counted so far */
    uint32_t spun; /* of a loop that may wait for the clock, if it went round since that was read */
    uint32_t endless_rounds;   /* in a row, of a loop that has no way out */
    RUN_VEC(uint32_t) flagged; /* the first of each function whose flag is set; see engine/hot.h */
};

/* See report.c. */
struct report {
    /* Findings that hold unless they are dismissed before the run ends, when their rule is NONE. */
    RUN_VEC(struct event) suspicions;
    uint32_t blamed_frame; /* see report_blame */
    bool noted[RULE_COUNT];
    size_t output_bytes;
    size_t prints;
    int status; /* with which it has ended */
    /* In the main thread's: a worker has stopped the run, or was itself cut off in a callback. */
    struct event worker_stop;
    bool has_cut_callback;
};

struct vm {
    /* These are given by whoever makes it, and are borrowed. */
    struct vm *main; /* the main thread's, which may be this one */
    struct loop *loop;
    struct writer *writer;
    struct program *program;
    struct limits limits;
    const struct profile *profile;
    const struct host_hooks *host;
    const struct vm_hooks *hooks;
    struct engine *engine;
    jmp_buf *end;      /* see report.c */
    atomic_int *ticks; /* of the timer of processor time, since they were last counted */

    struct arena arena;         /* has QuickJS's memory, and all from vm_alloc */
    RUN_VEC(struct map *) maps; /* all from vm_new_map */
    JSRuntime *runtime;
    JSContext *js;
    JSValue global;
    JSValue natives;     /* `host` to the library */
    JSValue scope;       /* where the library finds the globals; see library.c */
    JSValue promise;     /* the built-in constructor */
    JSValue concat;      /* the built-in method of strings */
    JSValue eval;        /* the built-in function */
    bool follows_values; /* and calls; see budget.c */
    bool is_scanning;    /* a scan of the values is never given up half way */

    bool is_matching; /* the program is in RegExp.prototype.exec, and so pays for backtracking */
    JSValue context;  /* see contexts.c */
    uint64_t context_callback; /* the one that has it */
    JSValue *position_getters; /* see functions.c */

    struct sites sites;
    struct report report;
    struct budget *budget;
    struct library *library;
    struct name_cache *name_cache;
    struct origins *origins;
    struct scripts *scripts;
    struct shared_memory *shared_memory; /* the main thread's has what all share */
    struct stack *stack;
};

static inline struct vm *vm_of(JSContext *js)
{
    return JS_GetContextOpaque(js);
}

static inline struct engine *engine_of(JSContext *js)
{
    return vm_of(js)->engine;
}

/* Zeroed memory that lasts as long as the run, unless arena_release frees it sooner. */
static inline void *vm_alloc(struct vm *vm, size_t bytes)
{
    return arena_alloc(&vm->arena, bytes);
}

/* Such a block for a struct, with the members that are given. */
#define vm_new(vm, type, ...) \
    ((type *)memcpy(vm_alloc(vm, sizeof(type)), (&(type){ __VA_ARGS__ }), sizeof(type)))

#define vm_push(vm, vec, ...)                                                                  \
    do {                                                                                       \
        if ((vec)->count == (vec)->room)                                                       \
            (vec)->items =                                                                     \
                arena_resize(&(vm)->arena, (vec)->items,                                       \
                             ((vec)->room = (vec)->room * 3 / 2 + 8) * sizeof(*(vec)->items)); \
        (vec)->items[(vec)->count] = (__VA_ARGS__);                                            \
        (vec)->count++;                                                                        \
    } while (0)

/* An empty table that lasts as long as the run. */
static inline struct map *vm_new_map(struct vm *vm)
{
    vm_push(vm, &vm->maps, vm_alloc(vm, sizeof(struct map)));
    return *vec_last(&vm->maps);
}
