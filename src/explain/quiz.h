/* Predict, then see: the questions that a program poses, and the judging of answers. */
#pragma once

#include "playback/orders.h"

enum {
    MOST_QUIZ_LINES = 40,
    MOST_OPTIONS = 9
};

enum verdict {
    ANSWER_NONE,
    ANSWER_RIGHT,
    ANSWER_WRONG
};

struct quiz {
    struct playback playback; /* the run that the answers so far agree with */
    struct orders orders;
    struct printed_lines lines;
    enum verdict answers[MOST_QUIZ_LINES];
    size_t known; /* lines that have been answered, or that left no choice */
    size_t asked;
    size_t right;
};

struct quiz_options {
    size_t count;
    const char *texts[MOST_OPTIONS]; /* the quiz owns them, until the next answer */
};

/* The step that shows why an answer was wrong, and the reason in words. */
struct correction {
    size_t step;
    struct buf why;
};

/* Takes over a playback that has started. */
void quiz_init(struct quiz *quiz, struct playback playback, size_t most_runs);
void quiz_free(struct quiz *quiz);
bool quiz_over(const struct quiz *quiz);
/* In an order that says nothing of the answer. */
struct quiz_options quiz_options(const struct quiz *quiz);
/* The first option's key: 'a', unless an option is itself a letter and could be taken for a key. */
char quiz_first_key(const struct quiz_options *options);
/* Any order that the search has found is right. A wrong answer fills in the correction. */
bool quiz_answer(struct quiz *quiz, const char *guess, struct correction *correction);
/* The longest line still to come that `typed` starts with, or NULL. */
const char *quiz_match(const struct quiz *quiz, const char *typed);
