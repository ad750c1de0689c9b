/*
 * Guesses from the text which calls make a promise, such as `Promise.all(x)` or `load().then(f)`.
 */
#pragma once

#include "instrument/outline.h"

/* Appends the names of an outline's async functions, separated by spaces. */
void promise_calls_list_async(const struct outline *outline, const char *text, struct buf *names);
/* `call` is a call or a `new`, and `parent` is the node round it. */
bool promise_calls_include(TSNode call, TSNode parent, const char *text, const char *async_names);
