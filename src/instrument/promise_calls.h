/* Which calls give a promise that the promises pane should follow, as far as their text tells. */
#pragma once

#include "instrument/outline.h"

/* Adds the names of an outline's async functions, apart by spaces. */
void promise_calls_list_async(const struct outline *outline, const char *text, struct buf *names);
/* `call` is a call or a `new`, and `parent` is the node round it. */
bool promise_calls_include(TSNode call, TSNode parent, const char *text, const char *async_names);
