/* Which code is lit at a step, and how far the source has had to scroll to keep that in view. */
#pragma once

#include "view/stage.h"

struct spotlight {
    struct position position; /* its line is 0 when nothing is lit */
    uint32_t start;           /* both 0 when only the line is known */
    uint32_t end;
};

/* The code that is running, or at the end of a callback, that has run. */
struct spotlight spotlight_at(const struct trace *trace, size_t step);
struct spotlight spotlight_on_label(const struct label *label);

/* It is the same however the step was reached, and differs from the last only when it must. */
struct source_window spotlight_window(const struct scene *scene);
