/* Which texts are TypeScript, and the JavaScript that runs for them. */
#pragma once

#include "syntax/file.h"

#define NO_SYNTAX_ERROR SIZE_MAX

/*
 * The offset of the first syntax error in JavaScript, be it a script or a module. The engine
 * supplies this, so that this folder need not know QuickJS.
 */
typedef size_t syntax_checker(const char *text, size_t size);

/* Makes the `code` and `type_fault` of a file that has types, once. */
void typescript_erase(struct file *file);

/* The offset of the first syntax error in a text that may be JavaScript or TypeScript. */
size_t typescript_error_at(syntax_checker *checker, const char *text, size_t size);
/* Whether a text whose name does not tell is TypeScript rather than JavaScript. */
bool typescript_is_meant(syntax_checker *checker, const char *text, size_t size);
