#include "view/progress_line.h"

#include "explain/words.h"

void progress_say(struct progress progress, struct buf *out)
{
    static const char *const templates[] = {
        [STAGE_RUNNING] = N_("Running: {line} s, {n} steps recorded."),
        [STAGE_SEARCHING] = N_("Looking for other orders: {line} s, run {n}."),
        [STAGE_DRAWING] = N_("Drawing: {line} s, step {n}."),
    };
    /* `run` records no step but the first. */
    const bool has_count = progress.stage != STAGE_RUNNING || progress.count > 1;
    say(out, has_count ? templates[progress.stage] : N_("Running: {line} s."),
        .line = (uint32_t)(progress.elapsed_ms / 1000), .n = (int64_t)progress.count);
}
