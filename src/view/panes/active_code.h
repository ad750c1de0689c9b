/* Which code is tinted at a step, and how far the source has had to scroll to keep that in view. */
#pragma once

#include "view/scene.h"

struct active_code {
    struct position position; /* its line is 0 when nothing is tinted */
    uint32_t start;           /* both 0 when only the line is known */
    uint32_t end;
};

/* The code that is running, or at the end of a callback, that has run. */
struct active_code active_code_at(const struct trace *trace, size_t step);
struct active_code active_code_of_label(const struct label *label);

/* It is the same however the step was reached, and scrolls only when it must. */
struct source_window source_window_at(const struct scene *scene);
