/* The interface of this folder: one QuickJS runtime, and the run in it. state.h has its struct. */
#pragma once

#include "engine/vm/backtrace.h"
#include "engine/vm/budget.h"
#include "engine/vm/contexts.h"
#include "engine/vm/functions.h"
#include "engine/vm/host_names.h"
#include "engine/vm/library.h"
#include "engine/vm/origins.h"
#include "engine/vm/report.h"
#include "engine/vm/scripts.h"
#include "engine/vm/sites.h"
#include "engine/vm/stack.h"

/* The fields that are given must be set, and the rest zero. `stack_bytes` is what the C stack has.
 */
void vm_init(struct vm *vm, size_t stack_bytes);
/* Runs none of QuickJS's code, so the run may have ended anywhere. */
void vm_free(struct vm *vm);
