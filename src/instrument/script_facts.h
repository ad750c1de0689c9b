/* What is known of a script's names and statements, for judging them (steadiness.h). */
#pragma once

#include "base/map.h"
#include "syntax/syntax.h"

enum fact {
    FACT_DECLARED = 1 << 0,
    FACT_CONSTANT = 1 << 1, /* by `const` */
    FACT_SETTING = 1 << 2,  /* a member that an object's literal gives a number */
    FACT_RESOLVER = 1 << 3, /* an executor's name for `resolve` */
    FACT_CHANGES = 1 << 4,  /* code that was judged gives it a value */
    FACT_PARAMETER = 1 << 5,
};

/* Names go by their spelling alone, which errs on the safe side. */
struct script_facts {
    const char *text;
    struct map bindings;   /* from a name: the start of its one function plus 1 */
    struct map facts;      /* from a name: a set of enum fact */
    struct map doubts;     /* from a name: how far below STEADY_FIXED it is */
    struct map idle;       /* the starts of the statements that have not run lately */
    VEC(uint32_t) tickers; /* the starts of the functions that are given to setInterval */
    bool has_learnt;       /* a name has become less sure, so earlier verdicts do not hold */
    bool has_big_integers; /* whose arithmetic can throw */
    bool sets_tasks;       /* a function that was judged schedules more than microtasks */
};

void facts_init(struct script_facts *script, const char *text, const TSTree *tree);
void facts_free(struct script_facts *script);

/* Whether a name has any of a set of facts. */
bool facts_has(const struct script_facts *script, TSNode name, unsigned facts);
void facts_learn(struct script_facts *script, TSNode name, enum fact fact);
uint32_t facts_doubt(const struct script_facts *script, TSNode name);
void facts_raise_doubt(struct script_facts *script, TSNode name, uint32_t doubt);

/* The start, plus 1, of the function that a node is or names; or 0. */
uint32_t facts_function_of(const struct script_facts *script, TSNode node);
/* Whether a node is one of a list of names, and the script has not taken that for itself. */
bool facts_is_built_in(const struct script_facts *script, TSNode node, const char *names);
/* `window.f` is `f`. */
TSNode facts_callee_of(const struct script_facts *script, TSNode call);

/* A statement is idle if it has not run lately. */
void facts_note_idle(struct script_facts *script, uint32_t statement);
bool facts_is_idle(const struct script_facts *script, TSNode node);
