/*
 * Finds the examples in a Markdown text. Each takes its title and intro from the text above it:
 *
 *     ## Timers             the chapter, if the file has several headings of this level
 *     ### Zero delay        the title
 *     It still waits.       the intro
 *     ```js                 the code
 */
#pragma once

#include "program/program.h"

struct example {
    char *code;    /* owned, as are the other texts; each may be empty */
    char *title;   /* the nearest heading */
    char *chapter; /* the chapter's title, if this is its first example */
    char *intro;   /* plain text, a line for each paragraph */
    uint32_t line; /* where the code starts */
    enum program_format format;
    bool has_types; /* its fence says so */
};

struct examples {
    struct example *items;
    size_t count;
    size_t capacity;
    char *title; /* owned: the first heading, if it is above the chapters; otherwise NULL */
};

/* A fence with no language, or a text with no fence, counts if it is JavaScript with a call. */
struct examples markdown_examples(const struct file *file, syntax_checker *checker, size_t most);
void examples_free(struct examples *examples);
