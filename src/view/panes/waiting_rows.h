/*
 * The rows of the Waiting pane. If main() awaits load(), and load() awaits a timer, there is one
 * row for the timer, which reads "main() › load()". The calls have no rows of their own.
 */
#pragma once

#include "trace/state.h"

/* As world_list, but `total` counts rows. */
void waiting_rows(const struct trace *trace, uint32_t event_index, size_t wanted,
                  struct listing *out);
/* The calls that a waiting entry's row stands for. It is empty for a row that is only itself. */
struct await_path waiting_await_path(const struct trace *trace, uint32_t placed,
                                     uint32_t event_index);
