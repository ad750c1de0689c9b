/* What `w` answers: who wrote this, what does that wait for, and what has caused a finding. */
#pragma once

#include "base/buf.h"
#include "playback/playback.h"

struct question {
    enum {
        ASKS_ORDER, /* which causes.h answers */
        ASKS_WRITES,
        ASKS_WAITS,
        ASKS_CAUSE,   /* of a finding */
        ASKS_FINDINGS /* for a list of them */
    } kind;
    uint32_t subject; /* a slot, or a call; 0 asks after every call that has not finished */
    size_t finding;   /* that has raised it, from 1; or 0 */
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
    struct buf footnote;
};

/* Each write of a slot up to an event, the last first. */
struct answer answer_writes(const struct playback *playback, struct question question,
                            uint32_t event_index);
/* What a call waits for, down to the last promise, and what it had read. */
struct answer answer_waits(const struct playback *playback, uint32_t call, uint32_t event_index);
void answer_free(struct answer *answer);

/* finding_answers.c */
/* The question that leads to a finding's cause. */
struct question question_of_finding(const struct playback *playback, const struct finding *finding);
/* For any question but one of order, as of a step. `chosen` is the row that the user is on. */
struct answer answer_question(const struct playback *playback, struct question question,
                              size_t step, size_t chosen, int cols);
