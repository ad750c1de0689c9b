/* The rows of the Calls pane at a step: each call, under the one that awaits it. */
#pragma once

#include "view/scene.h"

struct call_row {
    uint32_t call;
    int depth;
};

NAMED_VEC(call_rows, struct call_row);

/* The caller frees the result. */
struct call_rows call_rows_at(const struct scene *scene);
/* Whether a call is drawn inside its awaiter's row, as a `sleep` is when there are many calls. */
bool call_is_inlined(const struct scene *scene, uint32_t call);
/* The selected row's call, or 0. */
uint32_t call_selected(const struct scene *scene);
