/* Sorts each byte of a file into a kind of token, for colouring. */
#pragma once

#include "syntax/file.h"
#include "trace/event.h"

enum token {
    TOKEN_PLAIN,
    TOKEN_KEYWORD,
    TOKEN_STRING,
    TOKEN_LITERAL,
    TOKEN_COMMENT,
    TOKEN_WORK = 0x80, /* a name such as `setTimeout`; the low bits are its enum work */
};

/* One enum token for each byte. The file keeps the result. */
const unsigned char *highlight_of(struct file *file, bool is_page);
