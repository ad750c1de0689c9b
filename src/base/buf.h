/* A growable string, always NUL-terminated. Zeroed is empty. */
#pragma once

#include "base/mem.h"

#include <stdio.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

/* Marks a text for the catalogue. Whoever shows it translates it. */
#define N_(text) (text)

struct buf {
    char *bytes; /* owned; NULL until something is added */
    size_t length;
    size_t capacity;
};

void buf_reserve(struct buf *buf, size_t extra);
void buf_add(struct buf *buf, const void *bytes, size_t count);
void buf_puts(struct buf *buf, const char *text);
void buf_putc(struct buf *buf, char byte);
/* As "%lld" would, but many times faster. */
void buf_add_integer(struct buf *buf, int64_t value);
void buf_repeat(struct buf *buf, const char *text, int times);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
void buf_truncate(struct buf *buf, size_t length);
const char *buf_text(const struct buf *buf);
/* Empties the buffer. The caller frees the result. */
char *buf_take(struct buf *buf);
void buf_free(struct buf *buf);

/* Adds the rest of a stream, stopping once past `limit` bytes. False sets errno. */
bool buf_read(struct buf *buf, FILE *stream, size_t limit);

/* The caller frees the result. */
char *str_format(const char *format, ...) PRINTF_LIKE(1, 2);
bool str_equal(const char *a, const char *b);
bool str_starts(const char *text, const char *prefix);
/* Ignores ASCII case, as file endings do. */
bool str_ends(const char *text, const char *suffix);
/* Whether `word` is in a list of words with one space between each. */
bool str_listed(const char *list, const char *word, size_t word_bytes);
/* The first such byte, or else the end of the text. */
const char *str_find_or_end(const char *text, char byte);
/* As strcmp, but digits count as numbers: "2" is before "10". */
int str_compare_numbered(const char *a, const char *b);

/* Splits text in place at spaces, except inside quotes. The caller frees the array. */
char **str_split_words(char *text, int *count);
