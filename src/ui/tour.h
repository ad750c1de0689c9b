/*
 * A tour: the keys to press in a run, and what to say. docs/recording.md has the format.
 *
 *     say The timer is set.      cue 0: no key, and a sentence
 *     press Space 2              cues 1 and 2
 *     say Now it runs.           cue 2 has this sentence
 *     wait 3 s                   and a recording rests there this much longer
 */
#pragma once

#include "base/buf.h"

/* One key, and what is said of the screen that it leads to. */
struct cue {
    int key;        /* PRESS_NONE for none */
    char *sentence; /* owned, and translated; NULL leaves the screen its own words */
    int wait_ms;
    bool is_typed; /* into a prompt */
    bool starts_vote;
    bool ends_vote;
};

/* Zeroed is no tour. Otherwise its first cue has no key. */
struct tour {
    VEC(struct cue) cues;
    bool has_votes;
    bool is_voting;               /* at its end */
    const char *longest_sentence; /* borrowed from a cue; NULL if it says nothing */
};

void tour_free(struct tour *tour);
/*
 * Whether a cue joins the next, as the letters of a word do, and the end of a vote. So does
 * the press before a vote, whose screen would give the answer away.
 */
bool tour_cue_joins_next(const struct tour *tour, size_t index);
/* Adds a key's name, as a tour spells it. */
void tour_add_key_name(int key, struct buf *out);
/* PRESS_NONE for a name that is no key's. */
int tour_key_named(const char *name);

/* tour_parser.c */
/* `line` is where the text starts in the named file. False says why in `error`. Always free it. */
bool tour_parse(struct tour *tour, const char *text, const char *name, uint32_t line,
                struct buf *error);

/* tour_saver.c */
/* It never writes over what a person has typed. Returns why it has not written, or NULL. */
const char *tour_save(const char *path, const int *keys, size_t count);
