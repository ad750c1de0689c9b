#include "playback/shrink.h"

#include "playback/progress.h"

enum {
    MOST_ATTEMPTS = 200
};

struct shrinking {
    struct orders *orders;
    struct program *program;
    struct scenario *best; /* that of the failing order */
    size_t attempts;
};

/* Consumes the scenario, which becomes the best one if it fails as that does. */
static bool attempt(struct shrinking *shrinking, struct scenario scenario)
{
    struct orders *orders = shrinking->orders;
    FREED_BY(playback_free) struct playback playback;
    progress_count_runs(orders->runs + ++shrinking->attempts);
    orders_start_run(&playback, shrinking->program, &scenario, DETAIL_STEPS);
    playback_finish(&playback);
    FREED_BY(failure_free) struct failure failure = failure_of(&playback, orders->may_wait);
    const bool fails = failure_is_same(&failure, &orders->failed.failure);
    const bool is_good = !failure.kind && !scenario.late_waits.count;
    struct scenario *replaced = fails ? shrinking->best : is_good ? &orders->passed : &scenario;
    scenario_free(replaced);
    *replaced = scenario;
    orders->has_passed |= is_good;
    return fails;
}

static struct scenario without(const struct scenario *scenario, size_t first, size_t count)
{
    struct scenario fewer = scenario_copy(scenario);
    struct late_wait *waits = fewer.late_waits.items;
    const size_t end = MIN(first + count, fewer.late_waits.count);
    memmove(waits + first, waits + end, (fewer.late_waits.count - end) * sizeof(*waits));
    fewer.late_waits.count -= end - first;
    return fewer;
}

/* All the delays are left out first, then each half of them, and so on down to single ones. */
static void drop_delays(struct shrinking *shrinking)
{
    const size_t *count = &shrinking->best->late_waits.count;
    for (size_t size = *count; size > 0 && shrinking->attempts < MOST_ATTEMPTS;) {
        const size_t before = *count;
        for (size_t first = 0; first < *count && shrinking->attempts < MOST_ATTEMPTS;)
            first += attempt(shrinking, without(shrinking->best, first, size)) ? 0 : size;
        size = size > 1 ? (size + 1) / 2 : *count < before;
    }
}

/* One long delay may do the work of two, as long as it is within the bound of the search. */
static void join_delays(struct shrinking *shrinking)
{
    const struct scenario *best = shrinking->best;
    const struct jitter *jitter = &shrinking->orders->jitter;
    const int64_t most_ms = jitter->is_scaled ? LATE_BASE_MS : (int64_t)jitter->most_ms;
    for (size_t i = best->late_waits.count; i > 1 && shrinking->attempts < MOST_ATTEMPTS; i--) {
        const struct late_wait *pair = &best->late_waits.items[i - 2];
        struct scenario joined = without(best, i - 1, 1);
        joined.late_waits.items[i - 2].ms = MIN(pair[0].ms + pair[1].ms, most_ms);
        attempt(shrinking, joined);
    }
}

static void shorten_delay(struct shrinking *shrinking, size_t index)
{
    const struct scenario *best = shrinking->best;
    for (int64_t too_short = 0;
         best->late_waits.items[index].ms - too_short > 1 && shrinking->attempts < MOST_ATTEMPTS;) {
        struct scenario shorter = scenario_copy(best);
        const int64_t ms = (too_short + best->late_waits.items[index].ms) / 2;
        shorter.late_waits.items[index].ms = ms;
        too_short = attempt(shrinking, shorter) ? too_short : ms;
    }
}

void shrink_failure(struct orders *orders, struct program *program)
{
    struct scenario *best = &orders->failed.scenario;
    struct shrinking shrinking = { orders, program, best, 0 };
    const uint64_t usual_seed = orders->found.items[0].scenario.seed;
    if (best->seed != usual_seed && best->late_waits.count) {
        struct scenario unseeded = scenario_copy(best);
        unseeded.seed = usual_seed;
        attempt(&shrinking, unseeded);
    }
    for (size_t before = SIZE_MAX; best->late_waits.count < before;) {
        drop_delays(&shrinking);
        before = best->late_waits.count;
        for (size_t i = 0; i < before; i++)
            shorten_delay(&shrinking, i);
        join_delays(&shrinking);
    }
    progress_count_runs(0);
}
