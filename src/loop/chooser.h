/* Decides races. Each goes its usual way unless the run was told to take its other branch. */
#pragma once

#include "base/map.h"
#include "trace/event.h"

struct chooser {
    const struct race_key *unusual; /* borrowed */
    size_t unusual_count;
    struct map occurrences;
};

/* Fills in the key's occurrence, and says whether this race takes its unusual branch. */
bool chooser_ask(struct chooser *chooser, struct race_key *key);
