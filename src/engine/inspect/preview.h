/* Values as short text, much as a console prints them, but without running the program's code. */
#pragma once

#include "engine/inspect/inspect.h"

/* Says whether an object's members may be told. */
typedef bool sketch_filter(struct engine *engine, JSValueConst object);

void sketch_value(struct engine *engine, JSValueConst value, struct buf *out);
/* The same, as a text of the trace. `opens` may be NULL, to open every object. */
uint32_t sketch_text(struct engine *engine, JSValueConst value, sketch_filter *opens);
/* Adds values as a call's arguments. Any that are undefined at the end are left out. */
void sketch_arguments(struct engine *engine, int count, JSValueConst *values, struct buf *out);
/* Adds a member's key, as it stands among the members of its object. */
void sketch_key(struct engine *engine, const struct member *member, struct buf *out);
