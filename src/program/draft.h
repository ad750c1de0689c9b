/* The text that tidy.c works on: lines that can be cut or blanked, and checked for syntax. */
#pragma once

#include "base/pattern.h"
#include "program/typescript.h"

/* How many times one draft is parsed before tidying gives up. */
enum {
    MOST_CHECKS = 400
};

struct draft {
    VEC(char *) lines; /* owned, without their line feeds. They count from 0, and none is removed */
    const char *name;  /* borrowed: of its file */
    syntax_checker *checker;
    unsigned checks; /* made so far */
};

struct draft_place {
    size_t line; /* NO_SYNTAX_ERROR for none */
    size_t byte;
};

void draft_init(struct draft *draft, const char *name, const char *text, syntax_checker *checker);
void draft_free(struct draft *draft);
/* Adds the lines before `end`, up to the last that is not blank. */
void draft_text(const struct draft *draft, size_t end, struct buf *out);

/* The first line from `from` on that is not blank, or the number of lines. */
size_t draft_next(const struct draft *draft, size_t from);
/* The last line that is not blank, or 0. */
size_t draft_last(const struct draft *draft);
bool draft_is_page(const struct draft *draft);
/* Whether any line of a range looks like a statement or a tag. */
bool draft_has_code(const struct draft *draft, size_t from, size_t end);
/* Whether a text could have a side effect, as it has `(`, `=`, `await` or the like. */
bool draft_may_act(const char *text);
/* The first line of a range that parses and could have a side effect; or else `end`. */
size_t draft_find_possible_code(struct draft *draft, size_t from, size_t end);

/* The first error in the lines before `end`; in a page, in its scripts. */
struct draft_place draft_error(struct draft *draft, size_t end);
/* Whether a line is known to be inside a comment or a template string. */
bool draft_is_quoted(struct draft *draft, size_t line);

void draft_cut(struct draft *draft, size_t line, struct match part);
/* Empties a range of lines. Returns false if they were all blank already. */
bool draft_blank(struct draft *draft, size_t from, size_t end);
