#include "explain/progress.h"

#include "explain/words.h"

void progress_say(struct progress progress, struct buf *out)
{
    static const char *const templates[] = {
        [CHORE_RUNNING] = N_("Running: {line} s, {n} steps recorded."),
        [CHORE_SEARCHING] = N_("Looking for other orders: {line} s, run {n}."),
        [CHORE_DRAWING] = N_("Drawing: {line} s, step {n}."),
    };
    /* `run` records no step but the first. */
    const bool has_count = progress.chore != CHORE_RUNNING || progress.count > 1;
    say(out, has_count ? templates[progress.chore] : N_("Running: {line} s."),
        (struct blanks){ .line = (uint32_t)(progress.elapsed_ms / 1000),
                         .n = (int64_t)progress.count });
}
