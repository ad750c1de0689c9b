/*
 * A lesson is an ordinary program that starts with comments such as "// title: ...", and may end
 * lines with "//> caption". docs/lessons.md describes it for teachers.
 */
#pragma once

#include "source/file.h"

enum lesson_field {
    LESSON_TITLE,
    LESSON_HOST,
    LESSON_INPUTS,
    LESSON_POINT,
    LESSON_CHAPTER, /* the title of one that begins with this lesson */
    LESSON_INTRO,
    LESSON_FIELDS
};

struct lesson {
    struct buf fields[LESSON_FIELDS]; /* one that is repeated is joined with spaces */
    uint32_t lines[LESSON_FIELDS];    /* where each first stands, or 0 */
    uint32_t header_lines;            /* with the blank lines after them */
    bool has_captions;
};

/* Any text has a header, though it may be empty. It takes in the `skipped` lines before it. */
void lesson_read(struct lesson *lesson, const struct file *file, uint32_t skipped);
void lesson_free(struct lesson *lesson);

/* A field as it was written; empty if it was not. */
static inline const char *lesson_field(const struct lesson *lesson, enum lesson_field field)
{
    return buf_text(&lesson->fields[field]);
}

/* Where a line's code ends: at its caption, if it has one. */
size_t lesson_code_end(const struct lesson *lesson, struct file *file, bool is_page, uint32_t line);
/* Adds a line's caption. False when it has none. */
bool lesson_caption(const struct lesson *lesson, struct file *file, bool is_page, uint32_t line,
                    struct buf *out);
