/* The parts of one engine. Each is made after those above it, and is given the ones that it uses.
 */
#pragma once

#include "engine/compat/builtin_guard.h"
#include "engine/compat/errors.h"
#include "engine/compat/evals.h"
#include "engine/compat/stubs.h"
#include "engine/compiler.h"
#include "engine/hot.h"
#include "engine/inspect/inspect.h"
#include "engine/jobs/generators.h"
#include "engine/jobs/jobs.h"
#include "engine/jobs/labels.h"
#include "engine/jobs/promises.h"
#include "engine/jobs/reactions.h"
#include "engine/jobs/rejections.h"
#include "engine/jobs/steps.h"
#include "engine/memo.h"
#include "engine/values/calls.h"
#include "engine/values/closures.h"
#include "engine/values/instances.h"
#include "engine/values/values.h"
#include "engine/values/watch.h"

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
    return vm_of(js)->parts.engine;
}
