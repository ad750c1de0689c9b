/* Names a path of calls that await one another: "run('cat') › retry() › sleep(120)". */
#pragma once

#include "base/buf.h"
#include "trace/state.h"

/* The same path without the promises that only pass a result on. It may be left empty. */
struct await_path await_path_trimmed(const struct trace *trace, struct await_path path);
/* Calls and arguments are left out until it fits. */
void await_path_name(const struct trace *trace, const struct await_path *path, int cols,
                     struct buf *out);
