/* Which texts are TypeScript, and the JavaScript that runs for them. */
#pragma once

#include "program/checker.h"
#include "syntax/file.h"

/* Makes the `code` and `type_fault` of a file that has types, once. */
void typescript_erase(struct file *file);

/* The offset of the first syntax error in a text that may be JavaScript or TypeScript. */
size_t typescript_error_at(syntax_checker *checker, const char *text, size_t size);
/* Whether a text whose name does not tell is TypeScript rather than JavaScript. */
bool typescript_is_meant(syntax_checker *checker, const char *text, size_t size);
