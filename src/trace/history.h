/*
 * Which entries were in one lane at any event of a run. Each has a stay, such as "from event 4 to
 * event 9". A segment tree over the stays skips those that have ended, so a query is as quick at
 * the end of a long run as at its start.
 */
#pragma once

#include "trace/event.h"

#define STILL_THERE UINT32_MAX

NAMED_VEC(event_indexes, uint32_t);

/* How many of them there are, up to and with an event. */
static inline size_t events_up_to(const struct event_indexes *event_indexes, uint32_t event_index)
{
    return count_up_to(event_indexes->items, event_indexes->count, sizeof(uint32_t), 0,
                       event_index);
}

/* One entry's time in a lane, as indexes of events. */
struct stay {
    uint32_t entered;
    uint32_t left;     /* or STILL_THERE */
    uint32_t previous; /* when the entry entered the lane before this one, or 0 */
    uint32_t origin;   /* when the entry was first put in any lane */
};

struct history {
    VEC(struct stay) stays;          /* in order of entry */
    struct event_indexes departures; /* in order */
    struct event_indexes repeats; /* entries that only changed their ref, or renewed an interval */
    uint32_t *latest;             /* a tree over the stays: the last departure below each node */
    size_t leaves;
};

void history_enter(struct history *history, uint32_t event_index, uint32_t previous,
                   uint32_t origin);
void history_leave(struct history *history, uint32_t entered, uint32_t event_index);
/* The stay that began at an event. It must exist. */
const struct stay *history_stay(const struct history *history, uint32_t entered);

/* How many entries had come in, up to an event. */
size_t history_entered(const struct history *history, uint32_t event_index);
/* The same, without the repeats. */
size_t history_new_entries(const struct history *history, uint32_t event_index);
/* Both describe the lane just after that event. */
size_t history_count(const struct history *history, uint32_t event_index);
/* Stores when each of the oldest entries came in, and returns how many it stored. */
size_t history_list(const struct history *history, uint32_t event_index, uint32_t *entered,
                    size_t room);

void history_free(struct history *history);
