/* What `w` answers about values and calls: who wrote this, and what does that wait for. */
#pragma once

#include "base/buf.h"
#include "trace/state.h"

struct question {
    enum {
        ASKS_ORDER, /* which causes.h answers */
        ASKS_WRITES,
        ASKS_WAITS
    } kind;
    uint32_t subject; /* a slot, or a call; 0 asks after every call that has not finished */
};

struct answer_row {
    struct buf cells[3]; /* when, who and where, and what */
    int indent;
    uint32_t label; /* for its colour */
    size_t step;    /* at which it can be seen */
    struct question leads_to;
    bool is_error;
};

/* Owns all its text. */
struct answer {
    struct buf title;
    struct buf remark;
    VEC(struct answer_row) rows;
};

/* Each write of a slot up to an event, the last first. */
struct answer answer_writes(const struct trace *trace, uint32_t slot, uint32_t event_index);
/* What a call waits for, down to the last promise, and what it had read. */
struct answer answer_waits(const struct trace *trace, uint32_t call, uint32_t event_index);
void answer_free(struct answer *answer);

/* The PLACE of each await that a run has left waiting for good; none, unless this is its end. */
void answer_hangs(const struct trace *trace, uint32_t event_index, struct listing *out);
