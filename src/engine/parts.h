/* The parts of one engine. Each is made after those above it, and is given the ones that it uses.
 */
#pragma once

#include "engine/vm/vm.h"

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

    /* jobs/: promises and microtasks, and which statements are steps */
    struct labels *labels;
    struct rejections *rejections;
    struct promises *promises;
    struct generators *generators;
    struct jobs *jobs;
    struct steps *steps;
    struct reactions *reactions;

    struct hot *hot;
    struct memo *memo;
    struct compiler *compiler;
};

static inline struct engine *engine_of(JSContext *js)
{
    return vm_of(js)->parts[VM_PART_ENGINE];
}
