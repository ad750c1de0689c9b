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
    LESSON_CHAPTER, /* the title of the chapter that this lesson begins */
    LESSON_INTRO,
    LESSON_PANES,   /* the panes that the course has introduced so far */
    LESSON_STEP_BY, /* "callback", or "statement" */
    LESSON_HEADERS,
    /* No header sets the rest. They come from the course that the lesson is in. */
    LESSON_BEFORE = LESSON_HEADERS, /* these two are slides, as Markdown */
    LESSON_AFTER,
    LESSON_TOUR,
    LESSON_FIELDS
};

struct lesson {
    struct buf fields[LESSON_FIELDS]; /* a repeated field is joined with spaces */
    uint32_t lines[LESSON_FIELDS];    /* the first line of each field, or 0 */
    uint32_t header_lines;            /* with the blank lines after them */
    bool has_captions;
    bool is_only_slides; /* it stands for notes that have no code */
    size_t number;       /* in its course, from 1; otherwise 0 */
};

/* Reads the header, which may be empty. It starts after `skipped` lines, which count as header. */
void lesson_read(struct lesson *lesson, const struct file *file, uint32_t skipped);
void lesson_free(struct lesson *lesson);

/* A field as it was written; empty if it was not. */
static inline const char *lesson_field(const struct lesson *lesson, enum lesson_field field)
{
    return buf_text(&lesson->fields[field]);
}

static inline bool lesson_has_slides_before(const struct lesson *lesson)
{
    return *lesson_field(lesson, LESSON_BEFORE) || *lesson_field(lesson, LESSON_INTRO);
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
