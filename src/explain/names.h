/* What callbacks are called. One of the program's goes by its code, wherever it is named. */
#pragma once

#include "base/buf.h"
#include "trace/trace.h"

enum {
    FULL_NAME_COLS = 40
};

/*
 * For a pane: "tick()", "() => log(3)", "rest of main()". The host's own work stands in brackets.
 * The program's words are cut to `cols`.
 */
void name_briefly(const struct trace *trace, uint32_t label, int cols, struct buf *out);
/* The same for a sentence, in which the host's own work is described. */
void name_in_words(const struct trace *trace, uint32_t label, int cols, struct buf *out);
/* The brief name and its line: "tick() :5". */
void name_in_list(const struct trace *trace, uint32_t label, struct buf *out);
/* Whether a frame is a callback's own function, and so goes by the name that it had in its queue.
 */
bool name_covers_frame(const struct label *label, const struct frame *frame);
void name_frame(const struct trace *trace, const struct frame *frame, int cols, struct buf *out);
void name_frame_in_list(const struct trace *trace, const struct frame *frame, struct buf *out);

/* NULL for the main file, whose lines go by their numbers alone. */
const char *name_of_file(const struct trace *trace, uint32_t source);
/* Adds ":5", with the file's name first when it is not the main one. */
void name_position(const struct trace *trace, uint32_t source, uint32_t line, struct buf *out);
