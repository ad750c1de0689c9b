/* Recognises what goes wrong when code is pasted from elsewhere, so that an error can name it. */
#pragma once

#include "syntax/file.h"

/* The likely cause of a syntax error at an offset, or NULL. */
const char *diagnose_syntax_error(const struct file *file, size_t offset);
/* The same for the few mistakes that parse, and so fail only at run time. */
const char *diagnose_runtime_error(const struct file *file, size_t offset);

/* The offset at which brackets are first nested deeper than `limit`, or `size`. */
size_t diagnose_too_deep_at(const char *text, size_t size, size_t limit);
