/*
 * Splits a Markdown text into examples. All that is not an example goes with one, as its slides:
 *
 *     ## Timers             the chapter, if the file has several headings of this level
 *     ### Zero delay        the title
 *     It still waits.       before
 *     ```js                 the code
 *     ```tour               its tour
 *     So 0 means "soon".    after: up to the next heading, or for the last example, to the end
 */
#pragma once

#include "program/program.h"

struct example {
    char *code;    /* owned, as are the other texts; each may be empty */
    char *title;   /* the nearest heading */
    char *chapter; /* the chapter's title, if this is its first example */
    char *before;  /* these two are Markdown */
    struct buf after;
    char *tour;    /* NULL for none */
    uint32_t line; /* where the code starts */
    uint32_t tour_line;
    enum program_format format;
    bool has_types; /* its fence says so */
};

/* A text with no code has one example, which has no code either. */
struct examples {
    struct example *items;
    size_t count;
    size_t capacity;
    char *title;         /* owned: the first heading, if it is above the chapters; or NULL */
    struct buf warnings; /* a line for each fence that does not pair */
    uint32_t stray_tour; /* the line of a tour that has no example to itself, or 0 */
};

/* A fence with no language, or a text with no fence, counts if it is JavaScript with a call. */
struct examples markdown_examples(const struct file *file, syntax_checker *checker, size_t most);
void examples_free(struct examples *examples);
