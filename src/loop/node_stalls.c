#include "loop/node_stalls.h"

/* The give of a reading that came before the slow moment. */
#define UNMOVED INT32_MAX
/* About what a turn of a cold loop takes, so that a few in a row can fall in one millisecond. */
#define REAL_TURN (MILLISECOND / 4)

struct stalls stalls_initial(void)
{
    return (struct stalls){
        .present = { .give_ms = { UNMOVED, UNMOVED }, .room_ms = INT32_MAX },
        .spare = { [STALL_START] = SLOW_START_MS * MILLISECOND,
                   [STALL_PRINT] = SLOW_PRINT_MS * MILLISECOND },
    };
}

void stalls_pass(struct stalls *stalls, enum stall moment)
{
    assert(moment != STALL_DRIFT);
    if (!stalls->passed[moment])
        stalls->present.give_ms[moment] = 0;
    stalls->passed[moment] = true;
}

void stalls_sleep(struct stalls *stalls, int64_t ms, const struct reading *timer)
{
    struct reading *present = &stalls->present;
    for (enum stall moment = 0; (int)moment < SLOW_MOMENTS; moment++) {
        const int32_t most = timer ? timer->give_ms[moment] : UNMOVED;
        present->give_ms[moment] = (int32_t)MIN(present->give_ms[moment] + ms, most);
    }
    present->sleeps = timer ? timer->sleeps + 1 : 0;
}

struct reading stalls_read(const struct stalls *stalls, uint64_t serial, int64_t ms)
{
    struct reading reading = stalls->present;
    reading.serial = serial;
    reading.ms = ms;
    return reading;
}

/*
 * A reading can also gain on one that was taken after it: by sharing in its drift, which then began
 * sooner, or by a drift that the time between them has made up for. A timer that is set at 210 ms
 * may have been set at 211, and one that is set at 400 ms is none the later for it.
 */
static int64_t most_drift_ms(struct gain gain)
{
    const int64_t ms = TICK_MS + MAX(gain.later->sleeps - gain.earlier->sleeps, 0) * OVERSLEEP_MS;
    if (gain.later->serial > gain.earlier->serial)
        return ms;
    const int64_t between_ms = gain.earlier->ms - gain.later->ms;
    return MAX(gain.earlier->drifted_ms, gain.later->sleeps ? MIN(ms, between_ms) : 0);
}

static bool can_drift(struct gain gain)
{
    return gain.ms <= gain.later->room_ms &&
           gain.ms + gain.later->drifted_ms <= most_drift_ms(gain);
}

/* The later reading must move by the whole gain before the earlier one starts to. */
static int64_t length_for(enum stall moment, struct gain gain)
{
    const int64_t length = gain.later->give_ms[moment] + gain.ms;
    return length <= gain.earlier->give_ms[moment] ? length : 0;
}

int64_t stalls_needed(const struct stalls *stalls, enum stall kind, struct gain gain)
{
    assert(gain.ms > 0);
    if (kind == STALL_DRIFT)
        return can_drift(gain) ? gain.ms : 0;
    const int64_t length = length_for(kind, gain);
    const bool ticks = gain.by_phase && (length - 1) * MILLISECOND < stalls->spare[kind];
    return ticks || !stalls_fall_short(stalls, kind, length) ? length : 0;
}

bool stalls_fall_short(const struct stalls *stalls, enum stall kind, int64_t ms)
{
    return kind != STALL_DRIFT && ms * MILLISECOND > stalls->spare[kind];
}

void stalls_count_drift(struct stalls *stalls, struct gain gain)
{
    for (enum stall moment = 0; (int)moment < SLOW_MOMENTS; moment++) {
        if (length_for(moment, gain) == gain.ms)
            stalls->spare[moment] -= gain.ms * MILLISECOND;
    }
}

void stalls_rule_out(struct stalls *stalls, struct gain gain)
{
    for (enum stall moment = 0; (int)moment < SLOW_MOMENTS; moment++) {
        const nanos length = stalls_needed(stalls, moment, gain) * MILLISECOND;
        if (length)
            stalls->spare[moment] = MIN(stalls->spare[moment], length) - REAL_TURN;
    }
}

void reading_rule_out(struct reading *reading, struct gain gain)
{
    const int64_t room_ms = gain.later->ms + gain.ms - 1 - reading->ms;
    if (gain.earlier->serial < reading->serial && reading->serial <= gain.later->serial)
        reading->room_ms = (int32_t)CLAMP(room_ms, 0, reading->room_ms);
}

void reading_share_with_print(struct reading *reading, int64_t ms, const struct reading *timer)
{
    int32_t *give_ms = &reading->give_ms[STALL_PRINT];
    *give_ms = (int32_t)MIN(*give_ms + ms, timer->give_ms[STALL_PRINT]);
}

/* The clock never goes back, so no reading after a late one can be earlier than it. */
static int64_t drift(struct reading *reading, const struct delay *delay)
{
    const int64_t ms = delay->first.ms + delay->ms - reading->ms;
    if (reading->serial < delay->first.serial || ms <= 0)
        return 0;
    reading->drifted_ms += (int32_t)ms;
    return ms;
}

static int64_t follow_slow_moment(struct reading *reading, const struct delay *delay)
{
    int32_t *give_ms = &reading->give_ms[delay->kind];
    const int64_t absorbed_ms = MIN(*give_ms, delay->ms);
    if (*give_ms != UNMOVED)
        *give_ms -= (int32_t)absorbed_ms;
    /* Drift that was chosen before may as well have been part of this. */
    if (delay->ms > absorbed_ms)
        reading->drifted_ms = 0;
    return delay->ms - absorbed_ms;
}

int64_t reading_delay(struct reading *reading, const struct delay *delay)
{
    const int64_t ms =
        delay->kind == STALL_DRIFT ? drift(reading, delay) : follow_slow_moment(reading, delay);
    reading->ms += ms;
    reading->room_ms -= (int32_t)MIN(ms, reading->room_ms);
    return ms;
}

int64_t stalls_delay(struct stalls *stalls, int64_t now_ms, const struct delay *delay)
{
    if (delay->kind == STALL_DRIFT)
        return MAX(delay->first.ms + delay->ms - now_ms, 0);
    stalls->spare[delay->kind] -= delay->ms * MILLISECOND;
    return follow_slow_moment(&stalls->present, delay);
}
