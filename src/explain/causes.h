/* Why a callback runs when it does: what caused it, what it waited behind, and by which rule. */
#pragma once

#include "playback/playback.h"

enum {
    MOST_LINKS = 100
};

/* A callback that has begun or, when `callback` is 0, the entry of a PLACE event. */
struct cause_subject {
    size_t callback;
    uint32_t placed;
};

struct link {
    const char *template; /* how this caused the link before it */
    uint32_t label;
    struct position where;         /* at which it caused the link before it, if that is known */
    size_t step;                   /* at which that can be seen */
    const struct playback *thread; /* whose label and step those are */
};

struct causes {
    size_t count;
    struct link links[MOST_LINKS]; /* the subject first; the last is a script or an input */
};

void causes_of(const struct playback *thread, struct cause_subject subject, struct causes *causes);
void causes_say_link(const struct link *link, struct buf *out);
/* Adds what the subject waited behind or, as of an event, still waits for. */
void causes_say_wait(const struct trace *trace, struct cause_subject subject, uint32_t event_index,
                     struct buf *out);
/* The rule that decided when it ran, or that will. RULE_NONE when that is not yet known. */
enum rule causes_rule(const struct trace *trace, struct cause_subject subject);
