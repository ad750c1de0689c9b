/*
 * QuickJS, made observable. An engine lives in the recorder process, one to a process, and ends
 * with it: engine_finish does not return, so no script can catch or outlive the end of a run.
 */
#pragma once

#include "engine/vm/js.h"
#include "engine/vm/limits.h"
#include "instrument/probes.h"
#include "loop/loop.h"
#include "program/program.h"

struct engine;

/* What the engine needs of a host. */
struct host_hooks {
    /* An error reached the bottom of a callback. Returns only if the program lives on. */
    void (*uncaught)(struct engine *engine, JSValueConst error);
    bool (*report_rejections)(struct engine *engine);
    /* Optional: a rejection that was reported has just been given a handler. */
    void (*handled_late)(struct engine *engine);
    /* The library module that resolves and loads ES modules. */
    const char *module_loader;
};

struct script;

struct place {
    const struct script *script; /* NULL when the place is not known */
    size_t offset;               /* in the script */
};

/* A site of any script, as its probe finds it. */
struct probe_site {
    const struct script *script;
    uint32_t offset;
    uint32_t end;
    uint32_t head_end;
    enum rule rule; /* of its step */
    struct position position;
    uint32_t function;
    uint32_t cost;
    uint32_t entries;    /* into the body that it begins, in one callback */
    uint64_t entered_in; /* that callback */
    nanos takes;         /* the time that it stands for, by a "//@ takes" */
    bool told_takes;
    uint32_t shown; /* visits in one callback that are sure of a step */
    uint32_t visits;
    uint64_t visited_in; /* the callback that `visits` counts for */
    bool endless;
    bool spins;
    bool counts_spins;
    bool counted;
    bool changes_built_in; /* it has been seen to */
    enum rule difference;  /* the known one that a run meets here, if any */
    uint32_t operand;      /* texts for rewrites.h, each made on first use */
    uint32_t sequel;
};

struct engine {
    JSRuntime *runtime;
    JSContext *js;
    struct loop *loop;
    struct writer *writer;
    struct program *program;
    struct limits limits;

    const struct host_hooks *hooks;
    const struct profile *profile;
    bool follows_values; /* and calls; it ends for good when a run grows long */
    JSValue natives;     /* `host` to the library */
    JSValue promise;     /* the built-in constructor */
    JSValue concat;      /* the built-in method of strings */

    VEC(struct probe_site) sites; /* site 0 is nowhere */
    uint32_t site;                /* the last one reached */
    uint64_t site_callback;       /* the callback that reached it */
    uint32_t spun; /* the site of a loop that may wait for the clock, if it has gone round since
                      that was read */
    const char *nullish; /* "null" or "undefined", if the last value to be destructured was */
    JSValue key;         /* the last computed one to be read; uninitialized for an object */
    uint32_t fault; /* the frame that the end of the run is blamed on, if not the current one */
    uint32_t endless_rounds;
    int64_t statements; /* and rounds, that have been counted so far */
    bool is_matching;   /* the program has called RegExp.prototype.exec */
    bool noted[RULE_COUNT];
    size_t output_bytes;
    size_t prints;

    /* Each part keeps its own state. */
    struct scripts *scripts;
    struct stack *stack;
    struct labels *labels;
    struct jobs *jobs;
    struct reactions *reactions;
    struct promises *promises;
    struct rejections *rejections;
    struct generators *generators;
    struct library *library;
    struct errors *errors;
    struct origins *origins;
    struct contexts *contexts;
    struct peek *peek;
    struct watch *watch;
    struct instances *instances;
    struct closures *closures;
    struct values *values;
    struct calls *calls;
    struct evals *evals;
    struct hot *hot;
    struct memo *memo;
    struct shield *shield;
    struct stand_ins *stand_ins;
};

struct engine_setup {
    struct loop *loop; /* set up with engine_loop_hooks */
    struct writer *writer;
    struct program *program;
    struct limits limits;
    const struct host_hooks *hooks;
    const struct profile *profile;
};

extern const struct loop_hooks engine_loop_hooks;

void engine_init(struct engine *engine, const struct engine_setup *setup);

/* The built-ins are now as the library will always see them, whatever the program does to them. */
void engine_seal(struct engine *engine);

static inline struct engine *engine_of(JSContext *js)
{
    return JS_GetContextOpaque(js);
}

/* Consumes the result of a callback, and hands any exception to the host. False when it threw. */
bool engine_settle(struct engine *engine, JSValue result);
void engine_print(struct engine *engine, enum stream stream, const char *text, size_t bytes);
/* What is true of the whole run, such as a known difference, is told only once. */
void engine_note(struct engine *engine, enum rule rule, const char *text);

/* Ends the run and the process. `text` may be NULL. */
_Noreturn void engine_finish(struct engine *engine, enum rule why, int status, const char *text);
_Noreturn void engine_stop(struct engine *engine, enum rule why, const char *text);
