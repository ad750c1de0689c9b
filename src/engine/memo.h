/*
 * Remembers the results of a hot function that is pure (instrument/purity.h), each with what it
 * cost. `fib(42)` makes 866 million calls. With this the engine makes a few hundred, and both the
 * answer and the virtual clock are what all of them would have given.
 */
#pragma once

#include "engine/vm/vm.h"

/* A call that is beginning. `callee` is what the function's own name stands for. */
struct memo_call {
    uint32_t site;       /* of the function's first statement */
    const void *address; /* of the probe, on the C stack */
    JSValueConst callee;
    int count;
    JSValueConst *arguments;
};

struct memo *memo_new(struct vm *vm);
/* If the result is known, this spends its time. If not, memo_remember must follow the call. */
bool memo_recall(struct memo *memo, const struct memo_call *call);
/* The result that was last found to be known. */
JSValue memo_recalled(const struct memo *memo);
/* Ends the call that was not known, and whose probe is at `address`. */
void memo_remember(struct memo *memo, JSValueConst result, const void *address);
