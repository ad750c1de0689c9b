/* UTF-8 text, measured in terminal columns. Everything that users wrote is drawn through here. */
#pragma once

#include "base/buf.h"

struct glyph {
    uint32_t code; /* safe to draw: control characters and bad bytes have stand-ins */
    int bytes;     /* taken from the input */
    int cols;      /* 0 for a combining mark */
};

/* Whether the user's locale is a UTF-8 one. Nothing else here depends on it. */
bool text_user_has_utf8(void);

/* The first glyph of a string that is not empty. */
struct glyph text_glyph(const char *text);
void text_add_code(struct buf *out, uint32_t code);
int text_cols(const char *text);
/* The offset of the first byte that is NUL or not UTF-8, or `bytes` when there is none. */
size_t text_valid_bytes(const char *text, size_t bytes);

/* Adds text with every control character made visible. */
void text_add_safe(struct buf *out, const char *text, size_t bytes);
/* The same, but line feeds and tabs stay, and the last line is ended. */
void text_add_safe_lines(struct buf *out, const struct buf *lines);
/* Adds safe text, cut to `cols` with an ellipsis. */
void text_add_clipped(struct buf *out, const char *text, int cols);
/* The same, but never cut inside a word, unless that is the first. */
void text_add_shortened(struct buf *out, const char *text, int cols);
/* Leaves out words in the middle, as in handle…Click: long names tend to differ at their ends. */
void text_add_abridged(struct buf *out, const char *text, int cols);
/* The longest end of a text that fits in `cols`. */
const char *text_tail(const char *text, int cols);
/* Adds safe text, cut or padded to exactly `cols`. */
void text_add_padded(struct buf *out, const char *text, int cols);
/* Adds text with each run of white space as one space, cut to about `limit` bytes. */
void text_add_squeezed(struct buf *out, const char *text, size_t bytes, size_t limit);
/* How many bytes make the first line when text is wrapped at `cols`. */
size_t text_wrap(const char *text, int cols);
