/* What callbacks are called, in sentences and in lists. */
#pragma once

#include "base/buf.h"
#include "trace/trace.h"

enum {
    FULL_NAME_COLS = 40
};

/*
 * For a sentence: "tick()", "the then callback at line 5". The program's words are cut to
 * `cols`.
 */
void name_in_words(const struct trace *trace, uint32_t label, int cols, struct buf *out);
/* The shortest that still tells it apart: "tick()", "then :5". */
void name_briefly(const struct trace *trace, uint32_t label, int cols, struct buf *out);
/* For a list: "then p :5". The host's own work stands in brackets. */
void name_in_list(const struct trace *trace, uint32_t label, struct buf *out);
/* NULL for the main file, whose lines go by their numbers alone. */
const char *name_of_file(const struct trace *trace, uint32_t source);
/* Adds ":5", with the file's name first when it is not the main one. */
void name_position(const struct trace *trace, uint32_t source, uint32_t line, struct buf *out);
const char *name_of_frame(const struct trace *trace, const struct frame *frame);
