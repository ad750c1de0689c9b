/* Which variables are shown at a step, and which of their objects stand open. */
#pragma once

#include "view/scene.h"

struct variable_row {
    uint32_t slot;
    const struct event *now; /* NULL while it has no value */
    int depth;               /* 0 for a variable, and more for a member */
    uint32_t starts; /* the scope whose first row this is, if it needs telling from the last */
    bool can_open;
    bool is_open;
};

NAMED_VEC(variable_rows, struct variable_row);

/* The scope of the selected item, or else of the code that is running or has just run. May be 0. */
uint32_t variables_scope(const struct scene *scene);
/* Innermost first. The caller frees the result. */
struct variable_rows variable_rows_at(const struct scene *scene);
/* The row that is selected. Its slot is 0 when there is none. */
struct variable_row variable_selected(const struct scene *scene);
