/*
 * A lesson is an ordinary program that starts with comments such as "// title: ...", and may end
 * lines with "//> caption". docs/lessons.md describes it for teachers.
 */
#pragma once

#include "syntax/file.h"

enum lesson_field {
    LESSON_TITLE,
    LESSON_HOST,
    LESSON_INPUTS,
    LESSON_POINT,
    LESSON_CHAPTER, /* the title of one that begins with this lesson */
    LESSON_INTRO,
    LESSON_PANES,   /* the parts of the machine that the course has introduced */
    LESSON_STEP_BY, /* "callback", or "statement" */
    LESSON_FIELDS
};

struct lesson {
    struct buf fields[LESSON_FIELDS]; /* one that is repeated is joined with spaces */
    uint32_t lines[LESSON_FIELDS];    /* where each first stands, or 0 */
    uint32_t header_lines;            /* with the blank lines after them */
    bool has_captions;
    size_t number; /* in its course, from 1; otherwise 0 */
};

/* Any text has a header, though it may be empty. It takes in the `skipped` lines before it. */
void lesson_read(struct lesson *lesson, const struct file *file, uint32_t skipped);
void lesson_free(struct lesson *lesson);

/* A field as it was written; empty if it was not. */
static inline const char *lesson_field(const struct lesson *lesson, enum lesson_field field)
{
    return buf_text(&lesson->fields[field]);
}

/* Whether Space moves one step, and not one callback. */
static inline bool lesson_steps_by_statement(const struct lesson *lesson)
{
    return str_equal(lesson_field(lesson, LESSON_STEP_BY), "statement");
}

/* Where a line's code ends: at its caption, if it has one. */
size_t lesson_code_end(const struct lesson *lesson, struct file *file, bool is_page, uint32_t line);
/* Adds a line's caption. False when it has none. */
bool lesson_caption(const struct lesson *lesson, struct file *file, bool is_page, uint32_t line,
                    struct buf *out);
