#include "playback/progress.h"

#include "base/system.h"

static struct reporter {
    progress_watcher *watcher;
    void *context;
    int64_t began_ms;
    int64_t told_ms;
    size_t runs;
    bool is_called_off;
} reporter;

void progress_watch(progress_watcher *watcher, void *context)
{
    const int64_t now_ms = system_time_ms();
    reporter = (struct reporter){ watcher, context, .began_ms = now_ms, .told_ms = now_ms };
}

void progress_count_runs(size_t runs)
{
    reporter.runs = runs;
}

bool progress_report(enum progress_stage stage, size_t count)
{
    if (!reporter.watcher || reporter.is_called_off)
        return !reporter.is_called_off;
    const int64_t now_ms = system_time_ms();
    if (now_ms - reporter.told_ms < PROGRESS_PERIOD_MS)
        return true;
    const struct progress progress = { reporter.runs ? STAGE_SEARCHING : stage,
                                       reporter.runs ? reporter.runs : count,
                                       now_ms - reporter.began_ms };
    reporter.told_ms = now_ms;
    reporter.is_called_off = !reporter.watcher(reporter.context, progress);
    return !reporter.is_called_off;
}
