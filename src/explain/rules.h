/* The words for every rule. */
#pragma once

#include "trace/event.h"

struct rule_words {
    /* One line. For a callback it follows "Next: {who}"; for a race it is the unusual branch. */
    const char *brief;
    /* The rule in full; for a race, its usual branch; for a stop, what to do about it. */
    const char *full;
    /* Where the rule is laid down; for a race, the question that it turns on. */
    const char *source;
};

const struct rule_words *words_for_rule(enum rule rule);
/* The template for a FINISH that ends only a worker. */
const char *worker_ending(enum rule rule);
/* Why real runs can go either way at a race, not yet translated. NULL for any other rule. */
const char *race_reason(enum rule rule);
/* A phase's name on the screen, and what it is for. */
const char *phase_title(enum phase phase);
const char *phase_purpose(enum phase phase);
/* What a job does that runs none of the program's code. */
const char *silent_job_purpose(const struct label *label);
