/*
 * A counting loop is one that only counts and sums. `for (let i = 0; i < 1e9; i++) sum += i` is how
 * tutorials block, and it takes V8 a second and QuickJS half a minute.
 *
 * A round, from the top of the body to the end of the test, is a list of terms. A variable that
 * one round hands to the next must change by a few operators, and by terms that do not depend on
 * it. So each term can be worked out for many rounds at once (engine/counting_loops.h). There are
 * no branches, calls or objects; a loop with any of those is not one.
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
    uint8_t left; /* for TERM_VARIABLE: which */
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
    uint8_t after;        /* what it has been given, or 0 */
    uint8_t change_count; /* on the way from the one to the other; 0 unless it has both */
    struct counting_change changes[MOST_CHANGES];
    bool is_local; /* to the body */
};

struct counting_loop {
    struct term terms[MOST_TERMS + 1];
    uint8_t term_count;
    struct counting_variable variables[MOST_COUNTING_VARIABLES];
    uint8_t variable_count;
    uint8_t order[MOST_TERMS]; /* the terms that are needed, each after those that it needs */
    uint8_t order_count;
    uint8_t test;
};

/* NULL unless these parts of a loop make a counting loop. `update` may be null. The caller frees
 * it. */
struct counting_loop *counting_loop_of(TSNode body, TSNode update, TSNode test, const char *text);
