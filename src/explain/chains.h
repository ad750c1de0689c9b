/* Names a chain of calls that wait for one another: "run('cat') › retry() › sleep(120)". */
#pragma once

#include "base/buf.h"
#include "trace/state.h"

/* The same chain without the promises that only pass a result on. It may be left empty. */
struct chain chain_as_told(const struct trace *trace, struct chain chain);
/* What tells least is left out until it fits. */
void chain_name(const struct trace *trace, const struct chain *chain, int cols, struct buf *out);
