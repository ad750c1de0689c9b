/* Proves that the code which a script has lately run will go on running for ever. */
#pragma once

#include "instrument/outline.h"

struct repetition {
    bool is_endless;
    bool sets_tasks; /* and not only microtasks */
    uint32_t offset; /* of code that renews itself */
};

/*
 * `reached` has a flag for each site. All of that code must be steady (steadiness.h), and be
 * started by an interval, by a loop with no way out, or by functions that start one another in a
 * ring.
 */
struct repetition repetition_find(const struct outline *outline, const char *text,
                                  const TSTree *tree, const bool *reached);
