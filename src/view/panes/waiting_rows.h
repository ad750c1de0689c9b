/*
 * What waits, a row for each thing that is waited for. A call that awaits another has no row of its
 * own: it stands in the chain of the one at the end.
 */
#pragma once

#include "trace/state.h"

/* As world_list, but `total` counts rows. */
void waiting_rows(const struct trace *trace, uint32_t event_index, size_t wanted,
                  struct listing *out);
/* The calls that a waiting entry's row stands for. It is empty for a row that is only itself. */
struct await_path waiting_await_path(const struct trace *trace, uint32_t placed,
                                     uint32_t event_index);
