/*
 * How much later than on the virtual clock things can happen in a real Node.
 *
 * Node's timers know time only through readings of the clock: one as each timer is set, and one as
 * each timers phase begins. Virtual time is the earliest that a reading can be, so an order is open
 * exactly when one reading can gain enough on another. It can in two ways:
 *
 * - By drift. The clock may tick between any two readings, and each sleep may end a little late.
 * - At a slow moment: the start of the loop, or the first print, which loads the output stream.
 *
 * Nothing stalls until an order depends on it. The run then chooses, and the answer binds all later
 * ones: a print that was too quick to let one timer ahead cannot later have been slow.
 */
#pragma once

#include "trace/bounds.h"

/* The value of a slow moment is its index in the arrays below. */
enum stall {
    STALL_START = 0,
    STALL_PRINT = 1,
    STALL_DRIFT = 2,
};

enum {
    SLOW_MOMENTS = 2
};

struct reading {
    uint64_t serial; /* orders the readings */
    int64_t ms;
    /* How much longer each slow moment can be before this moves, since a sleep makes up for it. */
    int32_t give_ms[SLOW_MOMENTS];
    int32_t sleeps;     /* in the chain of timers that led to it */
    int32_t drifted_ms; /* so far */
    int32_t room_ms;    /* how much further it can drift, and agree with the choices made */
};

struct stalls {
    struct reading present; /* what a new reading inherits */
    bool passed[SLOW_MOMENTS];
    nanos spare[SLOW_MOMENTS]; /* how much longer each may still turn out to have been */
};

/* That `later` comes `ms` later than it seemed to, as measured from `earlier`. */
struct gain {
    const struct reading *earlier;
    const struct reading *later;
    int64_t ms;
    bool by_phase; /* `later` is that of a timers phase */
};

struct stalls stalls_initial(void);
/* Only the first call for each slow moment counts. */
void stalls_pass(struct stalls *stalls, enum stall moment);
/* `timer` is the start of the timer that ended the sleep, or NULL for I/O. */
void stalls_sleep(struct stalls *stalls, int64_t ms, const struct reading *timer);
struct reading stalls_read(const struct stalls *stalls, uint64_t serial, int64_t ms);

/* How long a stall of one kind must be to give the gain, or 0 when it cannot. */
int64_t stalls_needed(const struct stalls *stalls, enum stall kind, struct gain gain);
/* Whether a slow moment falls just short, so that the last ms must be a tick of the clock. */
bool stalls_fall_short(const struct stalls *stalls, enum stall kind, int64_t ms);
/* Drift across a slow moment is part of its length. */
void stalls_count_drift(struct stalls *stalls, struct gain gain);
/* Records that no slow moment was long enough for the gain. */
void stalls_rule_out(struct stalls *stalls, struct gain gain);
/* The same for drift, for one reading that may stand between the gain's two. */
void reading_rule_out(struct reading *reading, struct gain gain);

/* A slow start that has made a timer due may as well have been a print, if that came between. */
void reading_share_with_print(struct reading *reading, int64_t ms, const struct reading *timer);

/* A stall that a run has chosen. */
struct delay {
    enum stall kind;
    int64_t ms;
    struct reading first; /* for drift: the reading that it came just before, as that was */
};

/* Each moves something as the delay would have, and returns by how much. */
int64_t reading_delay(struct reading *reading, const struct delay *delay);
int64_t stalls_delay(struct stalls *stalls, int64_t now_ms, const struct delay *delay);
