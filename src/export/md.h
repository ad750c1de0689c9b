/* Markdown for handouts and worksheets. Nothing that a user wrote can act as markup in it. */
#pragma once

#include "export/recording.h"

/* Consumes the text. */
void md_add_text(struct buf *out, struct buf *text);
void md_add_fenced(struct buf *out, const char *language, const struct buf *lines);
void md_add_source(const struct program *program, bool hides_comments, struct buf *out);
void md_add_field(const struct program *program, enum lesson_field field, struct buf *out);

/* In a course, a lesson's headings go under the course's title and the chapter's. */
void md_begin_heading(const struct recording *recording, int level, struct buf *out);
void md_add_heading(const struct recording *recording, const char *words, struct buf *out);
/* The host may be NULL. */
void md_add_title(const struct program *program, const char *host,
                  const struct recording *recording, struct buf *out);
/* Adds the chapter, the title, the slides before it and the recording's note. */
void md_add_opening(const struct program *program, const char *host, struct recording *recording);

void md_add_slides(const struct program *program, enum lesson_field side,
                   const struct recording *recording, struct buf *out);

/* For the exporters of both kinds. */
bool md_begin(struct recording *recording);
void md_skip(const struct program *program, struct recording *recording);
