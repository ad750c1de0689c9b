/* Reads the text of QuickJS's backtraces, one call at a time from the innermost. */
#pragma once

#include "engine/vm/scripts.h"

enum call_kind {
    CALL_USER,
    CALL_PACKAGE,
    CALL_BUILT_IN,
    CALL_LIBRARY,
    CALL_EVAL
};

struct call_record {
    enum call_kind kind;
    const char *name; /* points into the backtrace; empty for loopscope's own functions */
    size_t name_bytes;
    struct place place; /* for CALL_USER and CALL_PACKAGE */
    uint32_t scope;     /* left at 0, for the reader to fill in */
};

/* Reads one call and moves `text` past it. False at the end. */
bool backtrace_next(const struct vm *vm, const char **text, struct call_record *call);
