/* A run in plain words, for a reader who has no keys to press. Each format escapes them itself. */
#pragma once

#include "export/recording.h"

/* A lesson's title, translated, or else the file's name. */
const char *prose_title(const struct program *program);
/* Adds a field of a lesson's header, translated. */
void prose_field(const struct program *program, enum lesson_field field, struct buf *out);
/* Adds the program, with its lines numbered as on screen. Comments may give the answer away. */
void prose_source(const struct program *program, bool hides_comments, struct buf *out);

/* Adds what has happened and what comes next, and apart from that, the lesson's caption. */
void prose_step(const struct scene *scene, struct buf *explanation, struct buf *caption);
