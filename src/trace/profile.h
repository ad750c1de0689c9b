/*
 * The hosts, as rows of one table. The scheduler, the engine and the library ask a row's traits,
 * and never which host it is.
 */
#pragma once

#include "base/buf.h"

/*
 * The ways in which a host can differ from Node 24: the name in C, and as a member of
 * `host.profile` in the library.
 */
#define TRAITS(X)                                                                                 \
    X(in_browser, inBrowser)                                                                      \
    /* Ticks and microtasks wait for the end of a timer list, or of a batch of immediates. */     \
    X(drains_per_batch, drainsPerBatch)                                                           \
    /* Before libuv 1.45, which runs them once before the loop and then last in each turn. */     \
    X(timers_begin_turn, timersBeginTurn)                                                         \
    /* Pending work that poll has made gets no round before check. */                             \
    X(pending_waits_a_turn, pendingWaitsATurn)                                                    \
    /* A delay of 1.5 ms has a list of its own. */                                                \
    X(fractional_lists, fractionalLists)                                                          \
    /* setTimeout refreshes that time, so the timers phase can run on. */                         \
    X(timers_see_cached_time, timersSeeCachedTime)                                                \
    X(unref_leaves_list, unrefLeavesList)                                                         \
    X(throw_ends_interval, throwEndsInterval)                                                     \
    /* A drain that a throw cut short goes on after the first immediate, not before it. */        \
    X(check_skips_drain, checkSkipsDrain)                                                         \
    /* await wraps its operand in a new promise. */                                               \
    X(slow_await, slowAwait)                                                                      \
    X(rejections_only_warn, rejectionsOnlyWarn)                                                   \
    X(lacks_es_modules, lacksEsModules)                                                           \
    /* Of errors and warnings, and in the console. */                                             \
    X(old_wording, oldWording)                                                                    \
    /* It lacks methods that the library uses, and its sort() is by insertion. */                 \
    X(old_built_ins, oldBuiltIns)                                                                 \
    /* sort() is Powersort, a later form of TimSort. */                                           \
    X(merges_by_power, mergesByPower)                                                             \
    /* Streams have smaller buffers and do not destroy themselves; sockets are not kept alive. */ \
    X(old_streams, oldStreams)                                                                    \
    /* fs.promises.readFile reads until it gets nothing. */                                       \
    X(reads_to_the_end, readsToTheEnd)                                                            \
    /* A small file is opened, read or written, and closed in one trip to the thread pool. */     \
    X(one_trip_files, oneTripFiles)                                                               \
    /* read() gives one chunk and not the whole buffer, and streams take fewer jobs and ticks. */ \
    X(lean_streams, leanStreams)                                                                  \
    X(console_shows_proxies, consoleShowsProxies)

#define AS_TRAIT(name, in_library) bool name;

struct traits {
    TRAITS(AS_TRAIT)
};

/* In the order in which the `h` key goes through them. */
enum host_kind {
    HOST_NODE,
    HOST_NODE10,
    HOST_BROWSER,
    HOST_NODE26,
    HOST_COUNT
};

struct profile {
    const char *name;     /* for --host. The names that it has are in assets/names/NAME.txt */
    const char *version;  /* that it was recorded on */
    long nearest_from;    /* the oldest Node that no other row is more like; 0 for none */
    size_t most_inserted; /* the longest list that sort() does by insertion alone */
    bool compared;        /* by `compare` and the `s` key, when no host is named */
    struct traits traits;
};

const struct profile *profile_of(enum host_kind host);
const char *host_name(enum host_kind host);
/* HOST_COUNT for a name that no host has. */
enum host_kind host_named(const char *name);
/* The host that is most like a version of Node. */
enum host_kind host_nearest_to(long node_major);
/* Adds every name, with a separator between each. */
void hosts_list(const char *separator, struct buf *out);
