/*
 * Recognises counting loops, which only do arithmetic on variables. Tutorials block with this one,
 * which takes V8 a second and QuickJS half a minute:
 *
 *     for (let i = 0; i < 1e9; i++) sum += i
 *
 * One round, from the top of the body to the end of the test, becomes a list of terms: here `sum`,
 * `i`, `sum + i`, `1`, `i + 1`, `1e9` and `i + 1 < 1e9`. A variable that is carried to the next
 * round must change by terms that do not depend on it. Each term can then be computed for many
 * rounds at once (engine/counting_loops.h). A loop with a branch, a call or an object does not
 * qualify.
 */
#pragma once

#include "syntax/syntax.h"

enum {
    MOST_TERMS = 48,
    MOST_COUNTING_VARIABLES = 12,
    MOST_CHANGES = 4,
};

enum term_kind {
    TERM_NUMBER,
    TERM_VARIABLE, /* as the round begins */
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_DIVIDE,
    TERM_REMAINDER,
    TERM_POWER,
    TERM_AND,
    TERM_OR,
    TERM_XOR,
    TERM_LESS,
    TERM_AT_MOST,
    TERM_MORE,
    TERM_AT_LEAST,
    TERM_UNEQUAL,
};

static inline bool term_is_operation(enum term_kind kind)
{
    return kind != TERM_NUMBER && kind != TERM_VARIABLE;
}

static inline bool term_is_inequality(enum term_kind kind)
{
    return kind == TERM_LESS || kind == TERM_AT_MOST || kind == TERM_MORE || kind == TERM_AT_LEAST;
}

/* Terms are numbered from 1. */
struct term {
    enum term_kind kind;
    uint8_t left; /* a term; for TERM_VARIABLE, the index of the variable */
    uint8_t right;
    bool varies; /* from round to round */
    double number;
};

struct counting_change {
    enum term_kind kind;
    uint8_t by; /* a term */
};

struct counting_variable {
    struct span name;
    uint8_t before;       /* its TERM_VARIABLE, or 0 if the round does not read that */
    uint8_t after;        /* the term that is assigned to it, or 0 */
    uint8_t change_count; /* of operations from `before` to `after`; 0 unless it has both */
    struct counting_change changes[MOST_CHANGES];
    bool is_local; /* to the body */
};

struct counting_loop {
    struct term terms[MOST_TERMS + 1];
    uint8_t term_count;
    struct counting_variable variables[MOST_COUNTING_VARIABLES];
    uint8_t variable_count;
    uint8_t order[MOST_TERMS]; /* the terms in use, each after its operands */
    uint8_t order_count;
    uint8_t test;
};

/* NULL unless these parts of a loop make a counting loop. `update` may be null. The caller frees
 * it. */
struct counting_loop *counting_loop_of(TSNode body, TSNode update, TSNode test, const char *text);
