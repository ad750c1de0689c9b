/* Values as short text, much as a console prints them, but without running the program's code. */
#pragma once

#include "engine/inspect/inspect.h"

/* Says whether an object's members may be told. */
struct preview_filter {
    bool (*opens)(const void *context, JSValueConst object);
    const void *context;
};

void preview_value(struct inspector *inspector, JSValueConst value, struct buf *out);
/* The same, as a text of the trace. `filter` may be NULL, to open every object. */
uint32_t preview_text(struct inspector *inspector, JSValueConst value,
                      const struct preview_filter *filter);
/* Adds values as a call's arguments. Any that are undefined at the end are left out. */
void preview_arguments(struct inspector *inspector, int count, JSValueConst *values,
                       struct buf *out);
/* Adds a member's key, as it stands among the members of its object. */
void preview_key(struct inspector *inspector, const struct member *member, struct buf *out);
