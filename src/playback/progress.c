#include "playback/progress.h"

#include "base/system.h"

static struct vigil {
    progress_watcher *watcher;
    void *context;
    int64_t began_ms;
    int64_t told_ms;
    size_t runs;
    bool is_called_off;
} vigil;

void progress_watch(progress_watcher *watcher, void *context)
{
    const int64_t now_ms = system_time_ms();
    vigil = (struct vigil){ watcher, context, .began_ms = now_ms, .told_ms = now_ms };
}

void progress_count_runs(size_t runs)
{
    vigil.runs = runs;
}

bool progress_report(enum chore chore, size_t count)
{
    if (!vigil.watcher || vigil.is_called_off)
        return !vigil.is_called_off;
    const int64_t now_ms = system_time_ms();
    if (now_ms - vigil.told_ms < PROGRESS_PERIOD_MS)
        return true;
    const struct progress progress = { vigil.runs ? CHORE_SEARCHING : chore,
                                       vigil.runs ? vigil.runs : count, now_ms - vigil.began_ms };
    vigil.told_ms = now_ms;
    vigil.is_called_off = !vigil.watcher(vigil.context, progress);
    return !vigil.is_called_off;
}
